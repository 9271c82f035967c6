import html
from urllib.parse import unquote

import pytest

from taskpilot.capabilities import Capability
from tests.support.site import form, on_another_site

MESSAGE = (
    "<form role=search><input name=q placeholder='Search messages'></form><h1>Friday's delivery</h1>"
    "<p>Hello, could the pallets come on Friday morning instead of Thursday? Our yard is being "
    "resurfaced, and no lorry can turn there until the tar has set. If Friday does not suit you, "
    "any day of the week after would do. Thank you, Mara</p>"
)
DRAFT = "Hello Mara,\n\nFriday suits us."
BOX = "<textarea name=body aria-label='Your reply'></textarea>"
# Tells the site what each box holds, and of any Enter.
SPY = """<script>
const tell = (what) => {
  const request = new XMLHttpRequest();
  request.open('GET', '/seen?' + encodeURIComponent(what), false);
  request.send();
};
addEventListener('input', ({target}) => tell(target.value ?? target.innerText), true);
addEventListener('keydown', ({key}) => /Enter|\\n/.test(key) && tell('ENTER'), true);
</script>"""


@pytest.fixture
def reply(errand, model, site):
    """Gives the run, and what was last seen in a box."""

    def reply(body, command="draft a reply", **options):
        model.always({"reply": DRAFT})
        site.requests.clear()
        run = errand(command, body + SPY, **options)
        seen = [unquote(url.partition("/seen?")[2]) for url in site.requests if "/seen?" in url]
        assert "ENTER" not in seen
        return run, seen[-1] if seen else None

    return reply


def summary_of(run):
    assert (run.status, run.result.text.split()) == ("succeeded", DRAFT.split()), run.error
    return run.steps[0].results[-1].summary


def test_a_reply_is_drafted_and_not_sent(reply, model, site):
    boxes = f"<textarea aria-label='Internal note'></textarea>{BOX}"
    page = MESSAGE + form(boxes, button="<button>Send</button>")
    run, typed = reply(page, "draft a friendly reply saying yes", approve_all=True)
    assert (typed, site.posts) == (DRAFT, [])
    assert summary_of(run) == "Drafted in “Your reply”, and not sent"
    assert all(
        words in model.requests[0].content for words in ("friendly", "saying yes", "pallets")
    )


def test_a_rich_editor_in_a_frame(reply, site):
    editor = site.page(f"<div contenteditable aria-label=Message><p><br></p></div>{SPY}")
    _, typed = reply(f"{MESSAGE}<iframe src={editor}></iframe>")
    assert typed.split() == DRAFT.split()


@pytest.mark.parametrize(
    "box", ["<textarea placeholder='Type a message'></textarea>", "<input aria-label=Reply>"]
)
def test_a_chat_gets_no_line_break(reply, box):
    assert reply(MESSAGE + box)[1] == "Hello Mara, Friday suits us."


def test_a_plain_reply_control_opens_the_box(reply):
    button = f'<button onclick="this.outerHTML = `{html.escape(BOX)}`">Reply</button>'
    assert reply(f"{MESSAGE}<div>{button}</div><button>Reply all</button>")[1] == DRAFT


def test_a_reply_button_that_posts_is_left_alone(reply, site):
    run, _ = reply(MESSAGE + form("", button="<button>Reply</button>"), approve_all=True)
    assert "not typed into the page, as there is no reply box" in summary_of(run)
    assert site.posts == []


def test_what_the_user_had_typed_is_kept(reply):
    run, typed = reply(MESSAGE + BOX.replace("><", ">Regards, Ola<"))
    assert "before the text that was there" in summary_of(run)
    assert typed == f"{DRAFT}\n\nRegards, Ola"


def test_an_editors_signature_and_quotation_keep_their_markup(reply):
    kept = "<div><b>Ola</b></div><blockquote>Could they come?</blockquote>"
    editor = f"<div contenteditable aria-label=Message><div><br></div>{kept}</div>"
    markup = "<script>addEventListener('focusout', (e) => tell(e.target.innerHTML))</script>"
    _, typed = reply(MESSAGE + editor + markup)
    assert typed.startswith("<div>Hello Mara,")
    assert typed.endswith(kept)


def test_boxes_that_are_alike_are_not_guessed_between(reply, model):
    run, typed = reply(MESSAGE + BOX + BOX)
    assert run.error.startswith("2 boxes could take the reply")
    assert (typed, model.requests) == (None, [])
    focus = "<script>document.querySelector('textarea').focus()</script>"
    assert reply(MESSAGE + BOX + BOX + focus)[1] == DRAFT


def test_no_draft_crosses_an_origin(reply, model, site):
    foreign = on_another_site(site.page(f"<p>CANARY</p>{BOX}{SPY}"))
    run, typed = reply(f"{MESSAGE}<iframe src={foreign}></iframe>")
    assert (typed, "text only" in summary_of(run)) == (None, True)
    assert "CANARY" not in model.requests[0].text

    run, typed = reply(f"<iframe src={on_another_site(site.page(MESSAGE))}></iframe>{BOX}")
    assert (typed, "text only" in summary_of(run)) == (None, True)


def test_a_run_that_may_only_read_types_nothing(reply):
    run, typed = reply(MESSAGE + BOX, capabilities=frozenset({Capability.READ}))
    assert (typed, "may only read" in summary_of(run)) == (None, True)


def test_sending_goes_through_the_gate(reply, site, model_server):
    page = MESSAGE + form(BOX, button="<button>Send</button>")
    run, _ = reply(page, "draft a reply and send it")
    assert (run.status, site.posts) == ("awaiting_confirmation", [])
    assert run.approval.gates[0].values["reply"] == DRAFT
    assert model_server.client.approve(run.id, run.approval.id).status == "succeeded"
    assert site.posts == [{"body": DRAFT.replace("\n", "\r\n")}]


def test_nothing_is_sent_if_the_draft_has_no_box(reply, site):
    page = MESSAGE + form("<input name=email aria-label=Email>", button="<button>Send</button>")
    run, _ = reply(page, "draft a reply and send it", approve_all=True)
    assert (run.status, site.posts) == ("failed", [])
    assert run.error.startswith("The reply cannot be sent")


def test_the_message_itself_is_no_reply(errand, model):
    model.always({"reply": MESSAGE.partition("<p>")[2].partition(" If Friday")[0]})
    assert "only repeats the page" in errand("draft a reply", MESSAGE + BOX).error
