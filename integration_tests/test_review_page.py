"""The review page in headless Chromium."""

import json
import signal
import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from contact_dedupe.cli import main
from contact_dedupe.review.accounts import Reviewer, add_account, revoke_account
from contact_dedupe.review.refresh import Refresher
from contact_dedupe.review.store import Store
from contact_dedupe.warehouse import workspace_warehouse
from contact_dedupe.workspace import Workspace
from support.files import read_export
from support.review import (
    AUTOMATIC,
    CONTRADICTION,
    GROUPED,
    HELD,
    HOSTILE,
    MARKUP,
    NICKNAME,
    SOUTH,
    Client,
    ServerProcess,
    copy_of_workspace,
    serving,
)

BUILD_MS = 300_000
expect.set_options(timeout=30_000)


@pytest.fixture
def workspace(shared, tmp_path):
    return copy_of_workspace(shared, tmp_path)


@pytest.fixture
def url(workspace):
    with serving(workspace_warehouse(workspace)) as address:
        yield address


@pytest.fixture
def start_process(workspace):
    with ExitStack() as stack:

        def start(*options, port=0):
            server = ServerProcess(workspace, "--reviewer=ann", *options, port=port)
            stack.callback(server.stop)
            return server

        yield start


@pytest.fixture
def page(browser):
    """Fails the test on a script error, or a request that leaves this machine."""
    with browser.new_context(viewport={"width": 1366, "height": 720}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        assert faults == []


def stored(workspace, columns="contact_id_a, contact_id_b, decision"):
    with Store(workspace_warehouse(workspace)).open(wait=30) as tables:
        rows = tables.rows(f"select {columns} from {{review_decisions}} order by decided_at")
    return [tuple(row.values()) for row in rows]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def shown(page):
    return tuple(json.loads(page.locator(".card").get_attribute("data-pair")))


def expect_pair(page, pair):
    text = json.dumps(pair, separators=(",", ":"))
    expect(page.locator(".card")).to_have_attribute("data-pair", text)


def answer(page, key):
    pair = shown(page)
    press(page, key)
    return pair


def go_to(page, pair):
    while shown(page) != pair:
        press(page, "n")


def expect_saved(page):
    expect(page.locator("#saved")).to_have_text("✓ All saved")


def filter_by_rule(page, rule):
    shown(page)
    press(page, "f")
    page.keyboard.type(rule)
    press(page, "Tab", "Tab", "Tab", "Enter")


def merges(workspace):
    rows = read_export(workspace / "merge_queue.csv")
    return {row["duplicate_contact_id"]: row["survivor_contact_id"] for row in rows}


def test_decide_undo_finish_and_see_the_merge_queue_change(page, workspace, start_process):
    assert merges(workspace) == {"m1": "m2", "g2": "g1"}
    server = start_process()
    page.goto(server.url)
    undone = answer(page, "s")
    assert shown(page) != undone
    press(page, "z")
    expect_pair(page, undone)

    filter_by_rule(page, "nickname")
    expect_pair(page, NICKNAME)
    # The older record survives, with the other's first name.
    press(page, "1", "ArrowDown", "ArrowRight")
    expect(page.locator(".note.stressed")).to_contain_text("is written to the CRM")
    press(page, "s")
    expect(page.locator("main")).to_contain_text("Nothing is left under this filter")

    press(page, "f")
    page.get_by_role("button", name="Show all").press("Enter")
    shown(page)
    press(page, "c")
    expect(page.locator(".why")).to_contain_text("merged without review")
    for _ in range(2):
        press(page, "d" if shown(page) == AUTOMATIC else "s")
    expect(page.locator("main")).to_contain_text("You checked 2 merges and stopped 1")

    press(page, "e")
    expect(page.locator("main h2")).to_have_text("The exports are up to date", timeout=BUILD_MS)
    assert merges(workspace) == {"008": "007", "g2": "g1"}
    golden = {r["survivor_contact_id"]: r for r in read_export(workspace / "golden_contacts.csv")}
    assert (golden["007"]["first_name"], golden["007"]["email"]) == ("Bob", "heron@fastmail.com")
    assert set(stored(workspace, "reviewer")) == {("ann",)}
    press(page, "q")
    shown(page)
    assert server.stop(signal.SIGINT) == ""
    assert "Build 2," in (workspace / "report.html").read_text("utf-8")


def test_finish_tells_of_a_kill_a_contradiction_and_a_colleague(page, workspace, start_process):
    title, log = page.locator("main h2"), workspace / "dbt" / "logs" / "dbt.log"
    server = start_process()
    for pair, decision in CONTRADICTION.items():
        Client(server.url, "ben" if decision == "different" else "ann").decide(pair, decision)
    log.write_text("")
    page.goto(server.url)
    shown(page)
    press(page, "e")
    expect(title).to_have_text("Refreshing the exports…")
    deadline = time.monotonic() + BUILD_MS / 1000
    while "int_dedupe__3c_decisions" not in log.read_text():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)
    server.stop()
    server = start_process(port=server.port)
    expect(title).to_have_text("The exports were not refreshed")
    assert not (workspace / "merge_queue.csv").exists()

    page.reload()
    expect(page.locator("#alerts")).to_contain_text("The last rebuild did not finish")
    page.get_by_role("button", name="Rebuild").click()
    expect(title).to_have_text("Some decisions did not apply", timeout=BUILD_MS)
    assert [row[2] for row in stored(workspace)] == list(CONTRADICTION.values())
    assert merges(workspace) == {"m1": "m2"}
    expect(page.locator(".unapplied li")).to_have_count(2)
    expect(page.locator(".blocker").first).to_contain_text("ben said “different”")

    Client(server.url, "ben").decide(SOUTH, "same")
    expect(page.locator("main")).to_contain_text("The exports lack the decisions on 1 pair")

    page.get_by_role("button", name="Open", exact=True).first.click()
    expect_pair(page, GROUPED)
    press(page, "b")
    expect_pair(page, ("g2", "g3"))
    press(page, "s")
    expect_pair(page, GROUPED)
    expect(page.locator(".blocker")).to_contain_text("decided again since the last build")
    assert stored(workspace, "contact_id_a, decision, is_settlement")[-1] == ("g2", "same", True)


def test_a_missing_export_and_a_held_queue_are_not_called_up_to_date(page, workspace):
    warehouse = workspace_warehouse(workspace)
    title = page.locator("main h2")
    with serving(warehouse, Refresher(Store(warehouse), Workspace(workspace))) as url:
        page.goto(f"{url}#finish")
        expect(title).to_have_text("The exports are up to date")
        with Store(warehouse).open() as tables:
            tables.execute("insert into {build_warnings} values (1, 'kind', 'gala shrank.', true)")
        expect(title).to_have_text("A warning holds the merge queue")
        expect(page.locator("main")).to_contain_text("Gala shrank.")
        expect(page.locator("main")).not_to_contain_text("merge_queue.csv")
        (workspace / "merge_queue.csv").unlink()
        expect(title).to_have_text("The exports were not refreshed")
        page.goto(url)
        shown(page)
        expect(page.locator("#alerts")).to_contain_text("The exports are incomplete")


def test_a_killed_server_loses_and_doubles_nothing(page, workspace, start_process):
    server = start_process()
    page.goto(server.url)
    expected = [(*answer(page, "d"), "different")]
    expect_saved(page)
    server.stop()
    assert stored(workspace) == expected

    expected += [(*answer(page, "u"), "unclear"), (*answer(page, "s"), "same")]
    expect(page.locator("#saved")).to_have_text("2 not saved yet")
    expect(page.locator("#alerts")).to_contain_text("cannot be reached")
    page.goto("about:blank")
    page.goto(start_process(port=server.port).url)
    shown(page)
    press(page, "h")
    expect(page.locator(".row")).to_have_count(3)
    assert stored(workspace) == expected


def test_a_save_whose_answer_was_lost_is_stored_once(page, workspace, url):
    def lose_the_answer(route):
        if has_noticed:
            return route.continue_()
        assert route.fetch().ok
        return route.abort()

    # One lost answer shows for a second at most, which a look at the page can miss.
    has_noticed = False
    page.route("**/api/decisions", lose_the_answer)
    page.goto(url)
    pair = answer(page, "s")
    expect(page.locator("#saved")).to_have_text("1 not saved yet")
    has_noticed = True
    expect_saved(page)
    assert stored(workspace) == [(*pair, "same")]


def test_the_page_waits_while_the_file_is_held_and_never_holds_it(page, workspace, start_process):
    page.goto(start_process().url)
    expect(page.locator("#progress")).to_contain_text("left of")
    with workspace_warehouse(workspace).connect(wait=0):
        pairs = [answer(page, "d"), answer(page, "d")]
        expect(page.locator("#alerts")).to_contain_text("A build or another program")
        expect(page.locator("#saved")).to_have_text("2 not saved yet")
    expect_saved(page)
    expect(page.locator("#alerts")).to_be_empty()
    assert stored(workspace) == [(*pair, "different") for pair in pairs]


def test_the_whole_queue_by_one_key_each(page, workspace, url):
    queued = len(read_export(workspace / "review_queue.csv"))
    page.goto(url)
    pairs = [answer(page, "d") for _ in range(queued)]
    expect(page.locator("main h2")).to_have_text("The queue is empty")
    expect_saved(page)
    expect(page.locator("#progress")).to_have_text(f"0 left of {queued}")
    expect(page.locator("#pace")).to_contain_text("an hour")
    assert len(set(pairs)) == queued
    assert stored(workspace) == [(*pair, "different") for pair in pairs]
    press(page, "z", "z")
    expect_pair(page, pairs[-2])


def test_the_count_includes_a_decision_made_before_it_arrived(page, workspace, url):
    queued = len(read_export(workspace / "review_queue.csv"))

    def decide_meanwhile(route):
        outdated = route.fetch()
        answer(page, "d")
        expect_saved(page)
        route.fulfill(response=outdated)

    page.route("**/api/progress", decide_meanwhile, times=1)
    page.goto(url)
    expect(page.locator("#progress")).to_have_text(f"{queued - 1} left of {queued}")


def test_held_and_combined_keys_answer_no_further_pair(page, workspace, url):
    page.goto(url)
    pair = shown(page)
    press(page, "Control+d", "Alt+s", "?", "s", "Escape")
    for _ in range(4):
        page.keyboard.down("u")
    page.keyboard.up("u")
    expect_saved(page)
    assert stored(workspace) == [(*pair, "unclear")]


def test_differences_are_underlined_and_text_stays_text(page, url):
    page.goto(url)
    go_to(page, HOSTILE)
    mark = page.locator("[data-field=first_name] mark")
    expect(mark).to_have_text("elda")
    expect(mark).to_have_css("text-decoration-line", "underline")
    expect(page.locator("[data-field=organization] bdi")).to_have_text(MARKUP)
    assert page.title() == "Review duplicates"

    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.get_by_role("button", name="Different")).to_be_in_viewport(ratio=1)


def test_the_page_says_that_a_donor_survives_whichever_is_kept(page, workspace, url):
    with Store(workspace_warehouse(workspace)).open() as tables:
        tables.execute(
            "update {int_dedupe__2c_contacts} set is_donor = true, opt_outs = 'email' "
            "where contact_id = ?",
            [NICKNAME[1]],
        )
    page.goto(url)
    filter_by_rule(page, "nickname")
    expect_pair(page, NICKNAME)
    expect(page.locator(".fact", has_text="Opted out of")).to_contain_text("email")
    press(page, "1")
    expect(page.locator(".note")).to_contain_text("The donor will be the survivor")
    press(page, "2")
    expect(page.locator(".note")).to_contain_text("Record 2 will be the survivor")


def test_the_page_says_when_an_earlier_choice_outranks_the_kept_record(page, url):
    page.goto(url)
    go_to(page, GROUPED)
    # After the card was loaded.
    Client(url, "ben").decide(("g1", "g2"), "same", survivor="g2")
    press(page, "2")
    expect(page.locator(".note")).to_contain_text("Record 2 will be the survivor")
    press(page, "1")
    expect(page.locator(".note")).to_contain_text("(g2) will be the survivor, as ben kept")
    page.get_by_role("button", name="Change that choice").click()
    expect_pair(page, ("g1", "g2"))


def test_undo_takes_back_a_skip_and_a_double_click_counts_once(page, workspace, url):
    page.goto(url)
    first, second, skipped = answer(page, "d"), answer(page, "d"), answer(page, "n")
    press(page, "z")
    expect_pair(page, skipped)
    page.get_by_role("button", name="Not now").dblclick()
    press(page, "z")
    expect_pair(page, skipped)
    page.get_by_role("button", name="Undo").dblclick()
    expect_saved(page)
    expect_pair(page, second)
    assert stored(workspace) == [
        (*first, "different"),
        (*second, "different"),
        (*second, "withdrawn"),
    ]


def test_a_reload_keeps_the_filter_and_back_stays_in_the_app(page, url):
    page.goto(url)
    filter_by_rule(page, "nickname")
    expect_pair(page, NICKNAME)
    page.reload()
    expect(page.locator("#filter-button")).to_contain_text("Only nickname")
    expect_pair(page, NICKNAME)
    press(page, "d", "h")
    expect(page.locator(".row")).to_be_focused()
    press(page, "Enter")
    expect_pair(page, NICKNAME)
    assert page.url == f"{url}#history"
    page.go_back()
    expect(page.locator(".row")).to_have_count(1)
    page.go_back()
    expect(page.locator("main")).to_contain_text("Nothing is left under this filter")
    page.go_back()
    expect(page.locator("#filter-button")).not_to_contain_text("Only")
    shown(page)


def test_the_history_shows_ids_and_is_searched_without_a_key_taking_effect(page, url):
    for pair in (NICKNAME, SOUTH):
        Client(url, "ann").decide(pair, "different")
    page.goto(url)
    shown(page)
    press(page, "h")
    expect(page.locator(".row").last).to_contain_text("Robert Thistlewood 007 and Bob")
    press(page, "f")
    page.keyboard.type("thistlewood")
    press(page, "Enter")
    expect(page.locator(".row")).to_have_count(1)
    press(page, "Enter")
    expect_pair(page, NICKNAME)
    press(page, "Escape")
    expect(page.get_by_role("searchbox")).to_have_value("thistlewood")


def test_on_a_tablet_values_look_like_buttons_and_the_tabs_stay(browser, url):
    size = {"width": 768, "height": 540}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.goto(url)
        filter_by_rule(page, "nickname")
        expect_pair(page, NICKNAME)
        value = page.get_by_role("button", name="Bob", exact=True)
        expect(value).not_to_have_css("border-top-color", "rgba(0, 0, 0, 0)")
        value.tap()
        expect(page.locator(".wins")).to_have_count(1)
        assert page.evaluate("scrollTo(0, 10000), scrollY") > 100
        expect(page.get_by_role("button", name="Reviewers")).to_be_in_viewport(ratio=1)


def test_change_a_decision_settle_a_dispute_and_withdraw_in_bulk(page, workspace, url):
    ben = Client(url, "ben")
    ben.decide(HELD, "same")
    ben.decide(SOUTH, "same")
    Client(url, "ann").decide(HELD, "same")
    page.goto(url)
    shown(page)

    press(page, "h")
    expect(page.locator(".row")).to_be_focused()
    press(page, "Enter")
    expect_pair(page, HELD)
    press(page, "d")
    expect(page.locator(".row")).to_contain_text("different")

    press(page, "t")
    expect(page.locator(".row")).to_contain_text("disputed")
    press(page, "Enter")
    expect(page.locator(".said li")).to_have_count(2)
    press(page, "d")
    expect(page.locator("main h2")).to_have_text("Nothing to settle")
    assert stored(workspace, "reviewer, decision, is_settlement")[-2:] == [
        ("ann", "different", False),
        ("ann", "different", True),
    ]

    press(page, "r")
    expect(page.locator(".row")).to_have_count(2)
    press(page, "ArrowDown", "Enter")
    expect(page.locator("dialog[open]")).to_contain_text("withdraws 2 decisions")
    page.get_by_role("button", name="Withdraw", exact=True).press("Enter")
    expect(page.locator(".row")).to_have_count(1)
    assert stored(workspace, "reviewer, decision")[-2:] == [("ben", "withdrawn")] * 2


def new_account(workspace, name, tenant):
    with Store(workspace_warehouse(workspace)).open() as tables:
        return add_account(tables, Reviewer(name, [tenant]))


def sign_in(page, name, key):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Access key").fill(key)
    press(page, "Enter")


def test_a_remembered_name_does_not_keep_another_from_signing_in(page, workspace):
    key = new_account(workspace, "cleo", "south")
    page.add_init_script("localStorage.reviewer = 'ann'")
    with serving(workspace_warehouse(workspace), asks_sign_in=True) as url:
        page.goto(url)
        sign_in(page, "cleo", key)
        expect_pair(page, SOUTH)


@pytest.mark.parametrize("in_another_tab", [False, True])
def test_an_open_tab_drops_its_pairs_when_its_account_is_made_anew(page, workspace, in_another_tab):
    key = new_account(workspace, "cleo", "north")
    with serving(workspace_warehouse(workspace), asks_sign_in=True) as url:
        page.goto(url)
        sign_in(page, "cleo", key)
        expect(page.locator("#progress")).to_contain_text("left of")
        with Store(workspace_warehouse(workspace)).open() as tables:
            revoke_account(tables, "cleo")
        key = new_account(workspace, "cleo", "south")
        if in_another_tab:
            page.request.post(f"{url}api/sign-in", data={"name": "cleo", "key": key})
        press(page, "d")
        if not in_another_tab:
            sign_in(page, "cleo", key)
        expect_pair(page, SOUTH)
        expect(page.locator("#alerts")).to_contain_text("Not saved")
    assert stored(workspace) == []


def test_sign_in_and_revocation(page, workspace, start_process, capsys):
    def accounts(*arguments):
        assert main(["review-accounts", *arguments, f"--workspace={workspace}"]) == 0
        return capsys.readouterr().out

    for option in ("--host=0.0.0.0", "--public-url=https://review.example"):
        assert main(["review", option, "--port=-1", f"--workspace={workspace}"]) == 1
        assert "there is no account" in capsys.readouterr().err
    key = accounts("add", "Zoë Li", "--tenant=south").split()[-1]
    page.goto(start_process("--sign-in").url)
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Zoë Li")
    press(page, "Tab")
    page.keyboard.type(key)
    press(page, "Enter")
    expect_pair(page, SOUTH)
    press(page, "u")
    expect_saved(page)
    assert stored(workspace, "reviewer") == [("Zoë Li",)]

    accounts("revoke", "Zoë Li")
    assert accounts("list") == "Zoë Li\trevoked\tsouth\n"
    press(page, "h")
    expect(page.locator("#sign-in-dialog")).to_be_visible()
    expect(page.locator("footer")).to_be_hidden()


def test_the_goal_orders_the_queue_and_is_remembered(page, url, workspace):
    queue = read_export(workspace / "review_queue.csv")
    by_effect, likeliest = (
        next((row["contact_id_a"], row["contact_id_b"]) for row in queue if row[rank] == "1")
        for rank in ("effect_rank", "review_rank")
    )
    assert by_effect != likeliest
    goal = page.locator("#goal-button")
    page.goto(url)
    expect_pair(page, by_effect)
    expect(goal).to_contain_text("clean list")
    press(page, "g")
    expect_pair(page, likeliest)
    press(page, "h")
    expect(goal).to_be_hidden()
    page.reload()
    expect(page.locator("main")).to_contain_text("No decisions yet")
    press(page, "q")
    expect_pair(page, likeliest)
    expect(goal).to_contain_text("CRM merge")
    goal.click()
    expect_pair(page, by_effect)


def search_for(page, text):
    page.locator("#search").fill(text)
    press(page, "Enter")


def test_a_group_is_found_and_split(page, start_process, workspace, capsys):
    page.goto(start_process().url)
    shown(page)
    press(page, "p")
    search_for(page, "bellweather curlew")
    page.locator("button.row", has_text="g1").click()
    expect(page.locator(".people h2")).to_have_text("3 contacts taken for one person")
    for button in ("Undo the split", "Finish"):
        page.locator("[data-id=g2] input").check()
        page.get_by_role("button", name="Split off the ticked").click()
        page.get_by_role("button", name="Split", exact=True).click()
        expect(page.locator("[data-id=g2] .badge.different")).to_have_text("≠ g1, g3")
        page.locator("main").get_by_role("button", name=button).click()
        expect(page.locator(".badge.different")).to_have_count(0)
    expect(page.locator("main [data-action=queue]")).to_be_visible(timeout=BUILD_MS)
    assert [row[2] for row in stored(workspace)] == [
        *["different"] * 2,
        *["withdrawn"] * 2,
        *["different"] * 2,
    ]
    clusters = {
        row["contact_id"]: row["cluster_id"]
        for row in read_export(workspace / "contact_clusters.csv")
    }
    assert clusters["g1"] == clusters["g3"] != clusters["g2"]
    assert main(["explain", "g1", "g2", f"--workspace={workspace}"]) == 0
    assert "held back, as a reviewer said that they are two people" in capsys.readouterr().out


def test_any_two_contacts_are_put_side_by_side_and_decided(page, url, workspace):
    page.goto(url + "#people")
    for text in ("p07a", "s1", "it's"):
        search_for(page, text)
        page.locator(".people li", has_text=text).locator(".compare").click()
    expect(page.locator("#alerts")).to_contain_text("two tenants")
    expect_pair(page, ("it's", "p07a"))
    expect(page.locator(".why")).to_contain_text("did not match them")
    press(page, "s")
    expect(page.locator("#search")).to_have_value("it's")
    expect_saved(page)
    decided = stored(workspace, "contact_id_a, contact_id_b, decision, fingerprint_a is not null")
    assert decided == [("it's", "p07a", "same", True)]
