from .credentials import set_active


def test_the_audit_log_is_searched_in_its_details_too(client, admin, researcher):
    set_active(admin, researcher, False)
    client.force_login(admin)
    assert "changed person" in client.get("/people/audit/?search=blocked").text
