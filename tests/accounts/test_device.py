def test_a_late_request_of_an_ended_session_deletes_no_cookie_of_the_next(client, db):
    client.cookies.load({"sessionid": "ended" * 6, "person": "7"})
    response = client.post("/api/v1/ratings/", {}, "application/json")
    assert (response.status_code, list(response.cookies)) == (401, [])
