import json

import pytest

from tests.support.routines import Keeper, click, fill


@pytest.mark.parametrize("is_served", [False, True])
def test_memory_is_listed_shown_added_to_and_forgotten(
    taskpilot, start_server, tmp_path, is_served
):
    (tmp_path / "home").mkdir()
    keeper = Keeper(tmp_path / "home/taskpilot.db")
    routine = keeper.learn("greet Ada", [fill("Name", "Ada"), click("Send")])
    keeper.database.close()
    if is_served:
        start_server()

    note = json.loads(taskpilot("memory", "add", "[b]Hi[/b]", "--agent", "sales", "--json").stdout)
    assert f"{note['id'][:8]}  [b]Hi[/b] · agent sales" in taskpilot("memory", "ls").stdout
    assert (
        "1. Fill the “Name” text box: {Name}" in taskpilot("memory", "show", routine.id[:6]).stdout
    )

    refused = taskpilot("memory", "add", "my password is hunter2")
    assert (refused.returncode, "is not kept" in refused.stderr) == (1, True)
    assert taskpilot("memory", "forget", note["id"], "nonesuch").returncode == 1
    left = json.loads(taskpilot("memory", "forget", "--all", "--agent", "sales", "--json").stdout)
    assert left == [note]
    assert not (tmp_path / "home/browser").exists() or is_served


def test_forget_needs_ids_or_all(taskpilot):
    assert taskpilot("memory", "forget").returncode == 2
