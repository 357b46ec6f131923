"""The page, in a real browser, and the server behind it."""

import shutil
import signal
import socket
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

import heedful
from heedful.playground.server import MAX_BYTES, playground
from workspace import ENVIRONMENT

DECODING = {"min_tokens": 12, "max_tokens": 12}
TEXT = "I have a dog. I work at night. Is <img src=x onerror=alert(1)> text?"
MARKED = TEXT.replace("I work at night.", "[[I work at night.]]")


@pytest.fixture(scope="module")
def steered(checkpoints):
    return heedful.FocusModel.from_pretrained(checkpoints / "bart", precision="fp32")


@pytest.fixture
def client(steered):
    return playground(steered, **DECODING).test_client()


def test_the_outputs_are_those_of_the_python_call(client, steered):
    found = client.post("/generate", json={"text": TEXT, "highlights": [1], "strength": 3}).json
    assert found["plain"]["text"] == steered.generate(TEXT, **DECODING)
    assert found["steered"]["text"] == steered.generate(MARKED, 3, **DECODING)
    assert found["steered"]["text"] != found["plain"]["text"]
    assert list(found["steered"]["shades"]) == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": {"text": TEXT, "highlights": [3], "strength": 1}}, 400),
        ({"json": {"text": TEXT, "highlights": [1], "strength": "much"}}, 400),
        ({"json": {"text": "a" * MAX_BYTES}}, 413),
        ({"data": '{"text": "a", "highlights": [], "strength": 1}'}, 415),
        (
            {"json": {"text": "a", "highlights": [], "strength": 1}, "base_url": "http://a.test"},
            400,
        ),
    ],
    ids=["no_such_sentence", "not_a_number", "too_long", "a_form_on_another_site", "another_host"],
)
def test_a_bad_request_gets_a_message(client, request_, status):
    response = client.post("/generate", **request_)
    assert (response.status_code, list(response.json)) == (status, ["error"])


def test_a_port_in_use_is_refused_before_the_model_loads():
    taken = socket.create_server(("127.0.0.1", 0))
    with taken, pytest.raises(heedful.InputError, match="choose another --port"):
        heedful.serve("no-model", port=taken.getsockname()[1])


@pytest.fixture
def address(checkpoints):
    options = "--port 0 --no-browser --min-tokens 12 --max-tokens 12 --precision fp32"
    line = ["heedful", "serve", checkpoints / "bart", *options.split()]
    with subprocess.Popen(line, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[2]
        finally:
            server.send_signal(signal.SIGTERM)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on the path")
def test_pasting_clicking_and_the_dial_in_chromium(address, steered):
    assert address.startswith("http://127.0.0.1:")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        errors = []
        page.on("pageerror", errors.append)
        page.goto(address)
        page.fill("#text", TEXT)
        expect(page.locator("#sentences span")).to_have_count(3)
        page.get_by_role("button", name="I work at night.").click()
        page.fill("#strength", "3")
        expect(page.locator("#steered .output")).to_have_text(
            steered.generate(MARKED, 3, **DECODING)
        )
        expect(page.locator("#plain .output")).to_have_text(steered.generate(TEXT, **DECODING))
        assert page.locator("img").count() == 0

        page.fill("#text", f"Hello there. {TEXT}")
        expect(page.locator("#sentences span")).to_have_count(4)
        expect(page.get_by_role("button", pressed=True)).to_have_text("I work at night.")
        page.fill("#text", "[[open")
        expect(page.locator("#status")).to_contain_text("is not closed")
        assert not errors
