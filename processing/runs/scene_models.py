"""Registering a trained scene detector, and choosing the one that new runs use."""

from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.db import transaction

from accounts.access import require_admin
from accounts.audit import record
from accounts.models import User

from ..formats.hashing import file_hash
from ..models import SceneModel
from ..storage.files import store
from ..vision.scene.detector import BadModel, SceneDetector


def register_model(*, by: User, path: Path, name: str) -> SceneModel:
    """Takes the file at `path`, and returns it as the active model. Refuses a non-admin and an unusable file."""
    require_admin(by)
    try:
        SceneDetector(path)
    except BadModel as refusal:
        raise ValidationError(str(refusal)) from refusal
    model = SceneModel(name=name[:100], sha256=file_hash(path))
    model.file = store(path, f"models/{model.pk}.onnx")
    with transaction.atomic():
        model.save()
        record(by, "registered scene model", model, model.sha256)
        activate_model(by=by, model=model)
    return model


@transaction.atomic
def activate_model(*, by: User, model: SceneModel | None) -> None:
    """Makes new runs use this model, or no scene detector at all if it is None. Only an admin may."""
    require_admin(by)
    SceneModel.objects.update(is_active=False)
    if model:
        SceneModel.objects.filter(pk=model.pk).update(is_active=True)
        record(by, "chose scene model", model)
    else:
        record(by, "switched off the scene detector", by)


@transaction.atomic
def delete_model(*, by: User, model: SceneModel) -> None:
    """Deletes a model and its file. Runs keep the boxes that it gave. Only an admin may."""
    require_admin(by)
    record(by, "deleted scene model", model)
    model.delete()
    transaction.on_commit(lambda: default_storage.delete(str(model.file)))
