from processing.vision.room.weights import OWN_NAME
from tests.model_server import CONTENT


def status_page(client, admin):
    client.force_login(admin)
    return client.get("/people/status/").text


def test_it_says_how_to_get_missing_weights(client, admin, model_folder):
    page = status_page(client, admin)
    assert all(words in page for words in (f"are not in {model_folder}", "aura fetch-model", "AURA_MODEL_DIR"))


def test_it_says_where_the_weights_are(client, admin, model_folder):
    (model_folder / OWN_NAME).write_bytes(CONTENT)
    page = status_page(client, admin)
    assert (str(model_folder / OWN_NAME) in page, "fetch-model" in page) == (True, False)
