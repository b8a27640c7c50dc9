def test_coming_back_to_a_preview_leads_to_the_page_above_it(signed_in):
    response = signed_in.get("/library/delete/", headers={"Accept": "text/html"}, follow=True)
    assert response.request["PATH_INFO"] == "/library/"
