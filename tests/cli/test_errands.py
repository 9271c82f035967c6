import json
import os
import pty

from tests.support.moves import done, says
from tests.support.site import form

GUEST = form("<label>Name <input name=name></label>")
FILLED = says(("fill", "Name", "Ada"), ("click", "Save"))


def test_the_first_run_is_the_model_s_and_the_second_is_free(taskpilot, model, site):
    site.posts.clear()
    model.script(FILLED, done("Thanks"))
    call = ("--url", site.page(GUEST), "--yes", "--json")
    first = json.loads(taskpilot("run", "invite Ada to tea", *call, **model.environment).stdout)
    second = json.loads(taskpilot("run", "invite Bob to tea", *call).stdout)
    assert (first["planned_by"], first["summary"]) == ("model", "The page shows “Thanks”")
    assert first["memory_note"] == "Kept as the routine “invite {Name} to tea”."
    assert (second["status"], second["planned_by"], second["tokens"]) == ("succeeded", "memory", 0)
    assert site.posts == [{"name": "Ada"}, {"name": "Bob"}]


def test_a_question_goes_to_a_terminal_and_stops_a_script(start, taskpilot, model, site):
    model.script(says(("ask", "Whom?")), says(("ask", "Whom?")), FILLED, done("Thanks"))
    call = ("run", "invite my aunt to tea", "--url", site.page(GUEST), "--yes")
    script = taskpilot(*call, **model.environment)
    assert (script.returncode, "The model asks: Whom?" in script.stderr) == (3, True)

    keyboard, terminal = pty.openpty()
    process = start(*call, stdin=terminal, **model.environment)
    os.write(keyboard, b"Ada\n")
    assert "✓ Check the result" in process.communicate(timeout=60)[1]
    assert "Ada" in model.requests[2].content
