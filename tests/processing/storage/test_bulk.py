import pytest
from django.db import connection

from processing.storage.bulk import write_in_turns


@pytest.mark.django_db(transaction=True)
def test_every_item_is_written_once_in_transactions_that_commit_in_between():
    batches, commits = [], []

    def write(batch):
        assert len(commits) == len(batches)
        batches.append(batch)
        connection.on_commit(lambda: commits.append(batch))

    write_in_turns(range(100), write)
    assert len(batches) > 1
    assert [item for batch in commits for item in batch] == list(range(100))
