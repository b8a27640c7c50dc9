"""The rows of the library, its runs and its jobs. Django needs every model imported here."""

from .jobs import Housekeeping, Job, WorkerProcess
from .prompts import Prompt, PromptTemplate
from .runs import VERSION, Run, SavedProfile, SceneModel, Verdict
from .videos import Screening, Tag, Upload, Video

__all__ = [
    "VERSION",
    "Housekeeping",
    "Job",
    "Prompt",
    "PromptTemplate",
    "Run",
    "SavedProfile",
    "SceneModel",
    "Screening",
    "Tag",
    "Upload",
    "Verdict",
    "Video",
    "WorkerProcess",
]
