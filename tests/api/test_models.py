def test_the_server_says_which_models_it_has(server, model_server):
    assert server.http("GET", "/v1/models").json() == ["none"]
    assert model_server.http("GET", "/health").json()["features"]["model"]
    assert model_server.http("GET", "/v1/models").json() == [
        "compatible:scripted",
        "anthropic:claude-sonnet-5-6",
        "groq:openai/gpt-oss-120b",
        "none",
    ]
