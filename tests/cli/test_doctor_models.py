# Without a browser there is no trial run to wait for.
QUICK = {"TASKPILOT_BROWSER": "/missing/chromium", "COLUMNS": "400"}


def test_doctor_says_which_model_is_set_and_how_to_mend_it(taskpilot, model, start_server):
    def said(**settings):
        return taskpilot("doctor", **QUICK, **settings).stdout

    assert "set ANTHROPIC_API_KEY" in said()
    assert "usually ends in /v1" in said(OPENAI_BASE_URL=model.origin)

    start_server()
    well = said(**model.environment, **model.vendors)
    assert f"scripted, at {model.origin}/v1" in well
    assert "anthropic:claude-sonnet-5-6" in well
    assert "started without the model's settings" in well
    assert "key-for" not in well
    assert model.requests == []
