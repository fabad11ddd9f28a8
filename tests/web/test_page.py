"""The published page in Chromium. A boot takes seconds, so most tests share one tab."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import Tab, serving
from programs import frames, rushlight
from rushlight.journal.worlds import texts_of
from rushlight.play.start import load_world
from rushlight.sitting.rumours import first_delve
from rushlight.web.publishing.book import one_adventure, whole_game
from rushlight.web.publishing.site import build
from rushlight.workshop.folders import fill_folder
from rushlight.workshop.playtest import Brief
from rushlight.workshop.playtest.routes import proved
from rushlight.workshop.playtest.runs import play_sitting

pytestmark = pytest.mark.xdist_group("browser")

TOLL_HOUSE = Path(__file__).parents[1] / "samples" / "toll-house"
CELLAR = "the-chandlers-cellar"
QUICK = "?rules=core&quick&seed=1"
WIDE, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 667}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site(fetched):
    return build(one_adventure(str(TOLL_HOUSE)), fetched)


@pytest.fixture
def fresh(browser):
    """A tab in a browser that has never seen the game."""
    with browser.new_context() as context:
        tab = Tab(context)
        yield tab
        assert tab.faults == []


@pytest.fixture(scope="module")
def shared(browser, site):
    with serving(site) as server, browser.new_context() as context:
        tab = Tab(context)
        tab.visit(f"{server.address}{QUICK}&name=<u>Ann</u>")
        yield tab


@pytest.fixture
def tab(shared):
    """The shared tab, at the start of a new run."""
    shared.page.keyboard.press("Escape")
    shared.page.set_viewport_size(WIDE)
    shared.page.emulate_media(color_scheme="light", reduced_motion="reduce")
    if not shared.command.is_visible():
        shared.click("Leave replay")
    shared.type("quit")
    shared.click("New game")
    shared.type("1")
    yield shared
    assert shared.faults == [] and shared.page.evaluate("violations") == []


def download(tab, button):
    tab.button("Saves").click()
    with tab.page.expect_download() as caught:
        tab.button(button).click()
    tab.button("Close").click()
    return caught.value


def upload(tab, path):
    if not tab.button("Upload a save").is_visible():
        tab.button("Saves").click()
    with tab.page.expect_file_chooser() as chooser:
        tab.button("Upload a save").click()
    chooser.value.set_files(path)


def into_a_fight(tab):
    frame = tab.type("north")
    while not frame["scene"]["foes"] or frame["scene"]["foes"][0]["health"] == 60:
        attack = [choice["command"] for choice in frame["choices"] if choice["kind"] == "attack"]
        frame = tab.type(attack[0] if attack else "")
        assert not frame["error"]
    return frame


def a_win():
    """The seed and the lines of the first run that the careful play-tester wins."""
    world, lines = load_world(CELLAR), []
    brief = Brief("careful", runs=20)
    plan = proved(world.adventure)
    for tale in play_sitting(world, brief, plan, 0, lambda line, _: lines.append(line)):
        if tale.won:
            return tale.seed, lines[1:]
        lines.clear()
    raise AssertionError("No run was won.")


def test_the_whole_game_wins_as_it_does_natively_from_a_subfolder_in_a_frame(fresh, fetched):
    seed, lines = a_win()
    lines.append("onward")
    native = frames("play", CELLAR, "--quick", "--seed", seed, typed="\n".join(lines) + "\n")
    files = {f"html/7/{name}": data for name, data in build(whole_game(), fetched).items()}
    asked = []
    fresh.page.context.on("request", lambda request: asked.append(request.url))
    with serving(files) as host, serving({}) as shop:
        game = f"{host.address}html/7/index.html?adventure={CELLAR}&rules=core&quick&seed={seed}"
        shop.files["index.html"] = f'<iframe width=960 height=640 src="{game}"></iframe>'.encode()
        fresh.page.goto(shop.address)
        fresh.inside = fresh.page.frames[1]
        assert [fresh.frame_after(0), *fresh.play(lines)] == native
        fresh.play(["quit", "day's delve"])
        delve = json.loads(
            Path(download(fresh, "Download save").path()).read_bytes().split(b"\n")[0]
        )
    today = fresh.inside.evaluate("new Date().toLocaleDateString('sv').replaceAll('-', '')")
    assert delve["adventure"] == texts_of(first_delve(today).load())
    assert native[-2]["ending"]["win"] and native[-1]["phase"] == "town"
    ours = (f"{host.address}html/7/", "blob:")
    assert [url for url in asked if not url.startswith(ours)] == [shop.address]
    assert fresh.inside.evaluate("violations") == []


def test_a_fight_outlives_a_reload_offline_and_then_a_new_version(fresh, site, fetched, tmp_path):
    def standing(frame):
        return {key: frame[key] for key in ("phase", "choices", "status", "scene")}

    with serving(site) as server:
        fresh.visit(server.address + QUICK)
        fight = standing(into_a_fight(fresh))
        fresh.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert standing(fresh.reload()) == fight
    expect(fresh.log).to_contain_text("not been paid")
    expect(fresh.page.get_by_role("list", name="Foes")).to_contain_text("/60")

    source = Path(shutil.copytree(TOLL_HOUSE, tmp_path / "next")) / "adventure.toml"
    source.write_text(source.read_text().replace("not been paid", "not been seen"))
    old_caches = fresh.page.evaluate("caches.keys()")
    with serving(build(one_adventure(str(source.parent)), fetched), server.server_port):
        assert standing(fresh.reload()) == fight
        fresh.type("look")
        expect(fresh.log).to_contain_text("not been seen")
        fresh.page.evaluate(
            """async (old) => {
              for (let n = 0; n < 300 && (await caches.has(old)); n++)
                await new Promise((resolve) => setTimeout(resolve, 100));
            }""",
            old_caches[0],
        )
        assert len(now := fresh.page.evaluate("caches.keys()")) == 1 and now != old_caches
        assert not fresh.click("Undo")["error"]


def test_a_save_goes_to_the_terminal_and_back(tab, tmp_path):
    tab.type("note Café ☃")
    tab.type("east")
    download(tab, "Download save").save_as(save := tmp_path / "run.jsonl")
    assert rushlight("replay", save, "--verify").returncode == 0
    there = frames("resume", save, typed="west\ntake torch\n")
    assert there[0]["status"] == tab.frame["status"]
    assert tab.answer_to(lambda: upload(tab, save))["status"] == there[-1]["status"]
    assert Path(download(tab, "Download save").path()).read_bytes() == save.read_bytes()
    assert tab.click("Undo")["status"] == there[1]["status"]


def test_a_foreign_or_damaged_save_is_explained_and_changes_nothing(tab, tmp_path):
    message, before = tab.page.locator("#saves-message"), tab.frame
    foreign, damaged = tmp_path / "foreign.jsonl", tmp_path / "damaged.jsonl"
    frames("play", CELLAR, "--quick", "--save", foreign)
    frames("play", TOLL_HOUSE, "--quick", "--save", damaged, typed="east\nwest\nlook\nlook\n")
    damaged.write_bytes(damaged.read_bytes().replace(b'"typed":"west"', b'"typed":"best"'))
    for path, words in ((foreign, "Cellar"), (TOLL_HOUSE / "gate.svg", "not a"), (damaged, "line")):
        upload(tab, path)
        expect(message).to_contain_text(words)
    assert tab.frame == before
    assert tab.click("Play on from before the damage")["status"]["room"] == "ditch"


def test_text_stays_text_and_pictures_are_shown(tab):
    tab.type("note <script>alert(3)</script>")
    tab.type("map")
    for words in ("<img src=x onerror=alert(2)>", "<u>Ann</u>", "<script>alert(3)</script>"):
        expect(tab.log).to_contain_text(words)
    expect(tab.log.get_by_role("img", name="Road <i>North</i> (you are here)")).to_be_visible()
    assert tab.page.title() == "The Toll House </title><script>alert(1)</script>"
    assert tab.page.locator("body :is(script, u, i), #author b").count() == 0
    for name in ('A "shut" gate', "The gate from the road"):
        expect(tab.page.get_by_role("img", name=name)).to_have_js_property("naturalWidth", 480)
    story = Path(download(tab, "Export story").path()).read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(3)" in story and "<script" not in story


def test_a_story_is_exported_as_the_terminal_would_with_or_without_its_dice(tab, tmp_path):
    into_a_fight(tab)
    download(tab, "Download save").save_as(save := tmp_path / "run.jsonl")
    for flags in (["--story"], []):
        tab.button("Saves").click()
        tab.page.get_by_role("checkbox").set_checked(bool(flags))
        tab.button("Close").click()
        rushlight("replay", save, "--export", native := tmp_path / f"{len(flags)}.md", *flags)
        assert Path(download(tab, "Markdown").path()).read_bytes() == native.read_bytes()


def test_companions_and_hirelings_are_shown_and_a_blades_foe_is_a_clock(tab):
    tab.type("quit")
    tab.click("New game")
    tab.type("blades")
    tab.type("whistle")
    frame = tab.type("north")
    party = tab.page.get_by_role("list", name="Companions").get_by_role("listitem")
    expect(party).to_contain_text([each["name"] for each in frame["status"]["party"]])
    assert party.count() == 2 and party.locator(".gauge").count() == 1
    foes = tab.page.get_by_role("list", name="Foes")
    assert frame["scene"]["foes"][0]["clock"]["max"] == foes.locator(".dial path").count() == 8


def test_it_is_won_by_keyboard_alone_with_history_and_completion(tab):
    keys = tab.page.keyboard
    tab.button("Undo").focus()
    keys.type("take to")
    expect(tab.button("take torch")).to_be_visible()
    keys.press("Tab")
    assert "torch" in tab.answer_to(lambda: keys.press("Enter"))["status"]["items"]
    keys.press("ArrowUp")
    expect(tab.command).to_have_value("take torch")
    keys.press("ArrowDown")
    for label, key in (("East", "Shift+Tab"), ("Crawl past", "Tab")):
        for _ in range(20):
            keys.press(key)
            if tab.page.evaluate("document.activeElement.textContent").startswith(label):
                break
        frame = tab.answer_to(lambda: keys.press("Enter"))
    assert frame["ending"] == {"id": "past", "win": True}


def test_a_replay_steps_finds_the_fight_and_plays_to_its_end(tab):
    tab.type("take torch")
    last = into_a_fight(tab)
    tab.button("Saves").click()
    assert "torch" not in tab.click("Watch replay")["status"]["items"]
    assert "torch" in tab.click("Next")["status"]["items"]
    assert tab.click("Next fight")["scene"]["foes"]
    tab.click("Back")
    tab.page.get_by_role("combobox", name="Speed").select_option("16")
    tab.click("Play")
    expect(tab.button("Play")).to_be_visible()
    assert tab.frame["scene"] == last["scene"]
    assert tab.click("Leave replay")["choices"] == last["choices"]


@pytest.mark.parametrize(("size", "scheme"), [(WIDE, "light"), (PHONE, "dark")])
def test_it_fits_and_axe_finds_nothing_whatever_the_writers_colours(tab, axe, size, scheme):
    page = tab.page
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    page.evaluate(axe)
    frame = into_a_fight(tab)
    assert page.locator("#choices").get_by_role("button").count() == len(frame["choices"])
    assert page.locator(".die").count() and page.locator(".odds").count()
    assert page.evaluate("document.getAnimations().length") == 0
    for dialog in ("", "Sheet", "Map", "Saves"):
        if dialog:
            tab.button(dialog).click()
            expect(page.get_by_role("dialog", name=dialog)).to_be_visible()
        found = page.evaluate("axe.run({ preload: false }).then((result) => result.violations)")
        assert not found, json.dumps(found, indent=1)
        too_wide = "all => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.id)"
        assert page.locator("body, #bar, #scroll, #panel, dialog").evaluate_all(too_wide) == []
        page.keyboard.press("Escape")


def test_full_storage_refuses_a_command_until_there_is_room(fresh, site):
    devtools = fresh.page.context.new_cdp_session(fresh.page)
    with serving(site) as server:
        origin = {"origin": server.address.rstrip("/")}
        devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
        assert fresh.visit(server.address + QUICK)["phase"] == "menu"
        expect(fresh.notice).to_contain_text("storage is full")
        devtools.send("Storage.overrideQuotaForOrigin", origin)
        fresh.click("New game")
        assert fresh.type("1")["status"]["room"] == "road"
        expect(fresh.notice).to_be_empty()


def test_blocked_storage_is_said_and_the_run_can_still_be_downloaded(fresh, site):
    refuse = b'indexedDB.open = () => { throw new DOMException("", "SecurityError"); };'
    name = next(name for name in site if name.endswith("/storage.js"))
    with serving(site | {name: refuse + site[name]}) as server:
        fresh.visit(server.address + QUICK)
        expect(fresh.notice).to_contain_text("storing nothing")
        fresh.type("east")
        assert (
            frames("resume", download(fresh, "Download save").path())[0]["status"]["room"]
            == "ditch"
        )


def test_a_second_tab_waits_and_can_take_over(fresh, site):
    with serving(site) as server:
        fresh.visit(server.address + QUICK)
        second = Tab(fresh.page.context)
        second.page.goto(server.address)
        expect(second.notice).to_contain_text("another tab")
        fresh.type("east")
        assert second.click("Play here instead")["status"]["room"] == "ditch"
        expect(fresh.notice).to_contain_text("another tab")
        expect(fresh.command).to_be_disabled()


@pytest.mark.parametrize("lost", [".wasm", "/engine.bin", "/pyodide.mjs", "/boot.js", "/panel.js"])
def test_a_failed_download_is_said_under_the_title(fresh, site, lost):
    name = next(name for name in site if name.endswith(lost))
    with serving(site | {name: site[name][:99] if lost == ".wasm" else None}) as server:
        fresh.page.goto(server.address)
        expect(fresh.page.get_by_text("failed to download")).to_be_visible()
        expect(fresh.page.get_by_text('"Pay" & pass, for $1.')).to_be_visible()


def test_opened_from_disk_it_says_what_to_do(fresh, site, tmp_path):
    fill_folder(tmp_path / "site", site)
    fresh.page.goto((tmp_path / "site" / "index.html").as_uri())
    expect(fresh.page.get_by_role("status")).to_contain_text("--serve")
