import json
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot.addresses import with_scheme
from taskpilot_api.urls import origin_of

ROOT = Path(__file__).parents[2]
CASES = json.loads(Path(__file__).with_name("url_cases.json").read_text("utf-8"))


def test_the_server_agrees_with_the_shared_cases():
    assert {url: origin_of(url) for url in CASES} == CASES


def test_the_extension_agrees_with_the_shared_cases():
    script = f"""
        import {{ webUrl }} from "./extension/src/common/urls";
        const origins = {json.dumps(list(CASES))}.map((url) => [url, webUrl(url)?.origin ?? null]);
        console.log(JSON.stringify(Object.fromEntries(origins)));
    """
    esbuild = [ROOT / "node_modules/.bin/esbuild", "--bundle"]
    bundle = subprocess.check_output(esbuild, input=script.encode(), cwd=ROOT)
    assert json.loads(subprocess.check_output(["node"], input=bundle)) == CASES


@given(st.sampled_from(["", "http://", "https:", "javascript:", "data:"]), st.text())
def test_only_plain_web_origins_are_ever_allowed(scheme, rest):
    origin = origin_of(scheme + rest)
    assert origin is None or (origin.startswith(("http://", "https://")) and "@" not in origin)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("example.com/a?b", "https://example.com/a?b"),
        ("localhost:8000", "http://localhost:8000"),
        ("127.0.0.1:81/x", "http://127.0.0.1:81/x"),
        ("javascript:a.bc", "javascript:a.bc"),
        ("3.14", "3.14"),
    ],
)
def test_an_address_is_completed_as_an_address_bar_would(typed, meant):
    assert with_scheme(typed) == meant
