"""What is erased is gone from the disk, not only from the tables."""

from tests.live_site import LiveSite, post_form


def test_an_erased_name_is_in_no_file_of_the_embedded_database(tmp_path, calm_clip):
    with LiveSite(tmp_path) as site:
        study, _ = site.open_study([site.processed(site.create_admin().upload(calm_clip))["id"]], raters=0)
        rater = site.post(f"studies/{study}/raters/", name="Night shift, bay 2")

        def files_with_the_name():
            return [file.name for file in site.data.glob("aura.sqlite3*") if b"bay 2" in file.read_bytes()]

        assert files_with_the_name()
        post_form(site.signed_in_client(), f"/studies/{study}/raters/{rater['id']}/", {"do": "withdraw"})
        assert files_with_the_name() == []
