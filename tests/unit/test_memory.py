import pytest
from msgspec.structs import replace

from taskpilot.actions import Fill, Finish, Navigate, Secret
from taskpilot.plan import ActionPlan
from taskpilot_api.errors import ConflictError, MissingError, PlanError, ServiceError
from taskpilot_api.memory import notes, routines
from taskpilot_api.runs.errands.record import Errand
from tests.support.routines import ORIGIN, PAGE, Keeper, awaited, click, fill, pick, run_of, target

ADD = "add a contact named Ada with email ada@x.test"
ADD_BOB = "add a contact named Bob with email bob@x.test"
FORM = [fill("Name", "Ada"), fill("Email *", "ada@x.test"), click("Save")]
STEPS = [*FORM, Finish(evidence="Added Ada")]


@pytest.fixture
def memory(tmp_path):
    keeper = Keeper(tmp_path / "db")
    yield keeper
    keeper.database.close()


def replay_of(memory, command, mended=None, **values):
    found = memory.ask(command, **values)
    steps = dict(enumerate(found.plan.steps)) | (mended or {})
    return run_of(
        command, errand=Errand(routine_id=found.routine_id), plan=ActionPlan(tuple(steps.values()))
    )


def test_a_routine_is_shown_with_its_parameters(memory):
    routine = memory.learn(ADD, STEPS)
    assert routine.sentence == "add a contact named {Name} with email {Email}"
    assert routine.plan.steps[-1] == Finish(evidence="Added {Name}")
    assert memory.everything(None).routines == [routine]
    assert memory.typed(ADD_BOB) == ["Bob", "bob@x.test"]
    assert memory.typed(routine.sentence, name="Al", email="al@x.test") == ["Al", "al@x.test"]
    with pytest.raises(PlanError, match="needs “Name” and “Email”"):
        memory.ask(routine.sentence)


@pytest.mark.parametrize(
    ("url", "fits"),
    [
        (f"{ORIGIN}/teams/9081/contacts/?sort=name#top", True),
        (f"{ORIGIN}/teams/0b0e7c1a-52f3-4c59-9d2e-6d1f0c9a7b34/contacts", True),
        (f"{ORIGIN}/teams/12/invoices", False),
        (f"{PAGE}#/archive", False),
        (f"{PAGE}?view=trash", False),
        (PAGE.replace("crm.test", "crm.test:8443"), False),
        ("chrome://newtab", False),
    ],
)
def test_a_learnt_routine_is_bound_to_its_kind_of_page(memory, url, fits):
    routine = memory.learn(ADD, STEPS)
    assert bool(memory.ask(ADD_BOB, url)) == fits
    assert memory.usable_on("", url) == [routine] * fits


def test_other_users_and_agents_see_nothing(memory):
    routine = memory.learn(ADD, STEPS, agent="sales")
    memory.add_note("sales", "Sign off as Ada")
    memory.keep_stand_in("sales", ORIGIN, click("Sign in"), target("Log in", "link"))
    assert memory.ask(ADD, agent="sales")
    assert not memory.ask(ADD)
    assert not memory.notes_for("", ADD)
    assert not memory.stand_in("", ORIGIN, click("Sign in"))

    shared = memory.memory
    assert not awaited(shared.recall("other", "sales", ADD, PAGE, {}))
    assert not awaited(shared.everything("other", None)).notes
    with pytest.raises(MissingError):
        awaited(shared.forget("other", routine.id))
    awaited(shared.forget_all("other", None))
    memory.forget_all("")
    assert memory.everything("sales").routines == [routine]


def test_a_run_that_needed_answers_or_is_not_repeatable_is_not_kept(memory):
    assert "another time" in memory.learn(ADD, STEPS, is_repeatable=False)
    assert "answer" in memory.learn(ADD, STEPS, errand=Errand(answers=[("Which list?", "Work")]))
    assert not memory.everything(None).routines


def test_learning_again_replaces_the_routine(memory):
    memory.learn(ADD, STEPS)
    new = memory.learn(ADD_BOB, [fill("Who", "Bob"), fill("Mail", "bob@x.test")])
    assert memory.everything(None).routines == [new]


def test_two_routines_that_fit_and_differ_mean_no_match(memory):
    memory.learn("move Ada to Sales", [click("Move", row="Ada")])
    memory.learn("move Bob to Legal", [fill("Team", "Legal")])
    assert memory.ask("move Cy to Sales")
    assert not memory.ask("move Bob to Sales")


def test_a_routine_is_doubted_after_two_failures_in_a_row(memory):
    memory.learn(ADD, STEPS)
    run, doubts = replay_of(memory, ADD_BOB), []
    for succeeded in (False, True, False, False, True):
        memory.replayed(run, succeeded)
        doubts.append(memory.ask(ADD).is_doubtful)
    assert doubts == [False, False, False, True, False]
    assert memory.everything(None).routines[0].uses == 2


def test_a_repair_is_kept_with_parameters_again(memory):
    memory.learn(ADD, STEPS)
    mended = {0: fill("Full name", "Bob"), 3: Finish(evidence="Bob is now a contact")}
    memory.replayed(replay_of(memory, ADD_BOB, mended), mended=mended)
    steps = memory.ask("add a contact named Cy with email cy@x.test").plan.steps
    assert (steps[0], steps[3].evidence) == (fill("Full name", "Cy"), "Cy is now a contact")


def test_a_repair_that_suits_one_value_only_is_left_out(memory):
    routine = memory.learn(ADD, STEPS)
    mended = {2: click("Save", row="Engineering")}
    memory.replayed(replay_of(memory, ADD_BOB, mended), mended=mended)
    assert memory.everything(None).routines[0].plan == routine.plan


def test_a_repaired_recording_keeps_its_own_values(memory):
    memory.record("new customer", FORM)
    mended = {0: fill("Full name", "Bob"), 2: click("Save Bob")}
    run = replay_of(memory, "new customer", mended, Name="Bob", Email="b@x.test")
    memory.replayed(run, mended=mended)
    assert memory.ask("new customer").plan.steps == (fill("Full name", "Ada"), *FORM[1:])


@pytest.mark.parametrize(
    ("command", "values", "typed"),
    [
        ("Please  onboard Ada.", {}, ["Ada", "ada@x.test"]),
        ("onboard Bob", {"email": "b@x.test"}, ["Bob", "b@x.test"]),
        ("onboard Bob with Email b@x.test", {}, ["Bob", "b@x.test"]),
        ('onboard Ada with Name Bob and Email "b@x.test"', {}, ["Bob", "b@x.test"]),
        ('onboard Ada, with email: b@x.test, name = "Al and Bo"', {}, ["Al and Bo", "b@x.test"]),
        ("onboard Al & Bo", {"Name": "Al & Bo", "Email": "none"}, ["Al & Bo", "none"]),
        ("onboard {Name}", {"Name": "{Email}", "Email": ""}, ["{Email}", ""]),
        ("onboard Ada with Name Bob and delete it", {}, None),
        ("onboard Ada with care", {}, None),
        ("onboard everyone", {}, None),
    ],
)
def test_a_recording_is_called_by_its_sentence(memory, command, values, typed):
    memory.record("onboard Ada", FORM)
    assert memory.typed(command, **values) == typed


@pytest.mark.parametrize(
    ("name", "command", "values", "reason"),
    [
        ("onboard Ada", "onboard Bob", {}, "also needs “Email”"),
        ("new customer", "new customer with Name Bob", {}, "also needs “Email”"),
        ("greet Ada at ada@x.test", "greet Ada at ada@x.test", {"Name": "Bob"}, "needs “Email”"),
        ("new customer", "new customer", {"Phone": "1"}, "“Phone”; it has “Name” and “Email”"),
    ],
)
def test_new_values_are_never_mixed_with_recorded_ones(memory, name, command, values, reason):
    memory.record(name, FORM)
    with pytest.raises(PlanError, match=reason):
        memory.ask(command, **values)


def test_every_recorded_value_is_a_parameter_with_a_name_of_its_own(memory):
    steps = [fill("City", "Oslo"), fill("city:", "Oslo"), pick("Size (cm)", "1"), Fill(value="1")]
    names = [one.name for one in memory.record("ship it", steps).parameters]
    assert names == ["City", "city 2", "Size", "Value"]


def test_a_recorded_click_follows_the_value_that_was_typed(memory):
    memory.record("retire Ada", [fill("Search", "Ada"), click("Retire", row="Ada Lovelace")])
    assert memory.ask("retire Bob").plan.steps[1] == click("Retire", row="Bob")


def test_a_row_that_a_recordings_name_gives_follows_that_name(memory):
    memory.record("promote Ada", [click("Edit", row="Ada King"), fill("Name", "Ada")])
    assert memory.ask("promote Bob").plan.steps == (click("Edit", row="Bob"), fill("Name", "Bob"))


def test_a_recording_says_where_it_starts_when_called_from_elsewhere(memory):
    memory.record("new customer", FORM)
    assert memory.ask("new customer", f"{ORIGIN}/teams/7/contacts").url is None
    assert memory.ask("new customer", "chrome://newtab").url == PAGE
    assert len(memory.usable_on("", ORIGIN)) == 1
    assert not memory.usable_on("", f"{ORIGIN}ing")

    memory.record("new customer", [fill("Who", "Al")], "https://shop.test/")
    assert memory.typed("new customer", "https://shop.test/basket") == ["Al"]
    assert not memory.ask("new customer", "https://third.test/")


def test_only_recordings_come_before_rules(memory):
    memory.learn(ADD, STEPS)

    with pytest.raises(ServiceError, match="rules already have a meaning"):
        memory.record("click Save", FORM)


def test_only_the_same_name_replaces_a_recording(memory):
    for name in ("onboard Ada", "onboard Bob", "Onboard Bob!"):
        memory.record(name, [fill("Name", name[8:11]), click(f"Button {len(name)}")])
    assert len(memory.everything(None).routines) == 2
    assert memory.ask("onboard Bob").plan.steps[1] == click("Button 12")
    with pytest.raises(PlanError, match="More than one"):
        memory.ask("onboard Cy", Name="Cy")


def test_a_recording_holds_no_secret(memory, tmp_path):
    steps = [
        fill("PIN", "90417"),
        fill("Number", "4242 4242 4242 4242"),
        Navigate(url=f"{ORIGIN}/next?access_token=opensesame&tab=2"),
    ]
    routine = memory.record("top up", steps, f"{PAGE}?sid=s3ss10n1d0#token=fragmentary")
    assert [step.value for step in routine.plan.steps[:2]] == [Secret("pin"), Secret("number")]
    assert (routine.url, routine.plan.steps[2].url) == (PAGE, f"{ORIGIN}/next?tab=2")
    assert b"90417" not in b"".join(file.read_bytes() for file in tmp_path.iterdir())


def test_limits_evict_only_what_a_model_can_learn_again(memory, monkeypatch):
    for module, limit in ((routines, "MAX_LEARNT"), (routines, "MAX_RECORDINGS")):
        monkeypatch.setattr(module, limit, 2)
    monkeypatch.setattr(notes, "MAX_NOTES", 2)
    for word in ("alpha", "beta"):
        memory.learn(f"{word} Ada", FORM[:1])
        memory.record(f"do {word}", FORM)
        memory.add_note("", word)
    memory.replayed(replay_of(memory, "alpha Bob"))
    memory.learn("gamma Ada", FORM[:1])
    assert [bool(memory.ask(f"{word} Al")) for word in ("alpha", "beta")] == [True, False]
    with pytest.raises(ConflictError, match="2 recordings"):
        memory.record("do gamma", FORM)
    with pytest.raises(ConflictError, match="2 notes"):
        memory.add_note("", "gamma")


def test_notes_come_most_relevant_first_and_fit_a_prompt(memory):
    memory.add_note("", "Invoices go to the Berlin office")
    for number in range(60):
        memory.add_note("", f"The team's lunch order number {number} is to be a large salad")
    chosen = memory.notes_for("", "send the team an invoice")
    assert chosen[0] == "Invoices go to the Berlin office"
    assert "number 59" in chosen[1]
    assert 1100 < len("".join(chosen)) <= notes.PROMPT_CHARACTERS


def test_a_stand_in_serves_the_same_target_on_the_same_site(memory):
    for name in ("Enter", "Log in"):
        memory.keep_stand_in("", ORIGIN, click("Sign in"), target(name, "link"))
    again = replace(click("sign in"), optional=True)
    assert memory.stand_in("", ORIGIN, again) == target("Log in", "link")
    assert not memory.stand_in("", "https://other.test", again)
    assert not memory.stand_in("", ORIGIN, click("Sign in", row="Bob"))
    assert [one.found for one in memory.everything("").stand_ins] == ["the “Log in” link"]


def test_what_is_deleted_is_gone_from_the_files(memory, tmp_path):
    def stored():
        return b"".join(file.read_bytes() for file in tmp_path.iterdir()).lower()

    note = memory.add_note("", "My cat is Zebedee")
    memory.learn("greet Quentin", [fill("Name", "Quentin")])
    memory.forget(note.id)
    assert (b"zebedee" in stored(), b"quentin" in stored()) == (False, True)
    memory.forget_all(None)
    assert b"quentin" not in stored()
    assert b"greet" not in stored()
