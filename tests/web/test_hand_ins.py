"""A team that has nothing installed hands in, and follows a ladder."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.admin import admin
from tests.support.browser import button, plain, press, visit
from tests.support.hand_ins import zip_of
from tests.support.outside import program
from tests.support.server import eventually

pytestmark = pytest.mark.slow

BOT = """
from croupier import FourInARowMove

GAME = "four_in_a_row"

def move(view):
    print("<b>é</b>")
    return FourInARowMove(column=view.legal_columns[0])
"""


def upload(page, name, content):
    page.get_by_label("A Python file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    button(page, "Hand in for Four in a Row").click()


def test_two_teams_hand_in_and_see_their_ladder(open_page, start_server):
    program("bwrap")
    server = start_server("--registration", "invite")
    codes = [admin("invite", "--team", team, "--data", server.data).stdout.strip() for team in ("<i>Aces", "Kings")]
    aces, kings = open_page(server), open_page(server, (390, 800))

    visit(aces, "hand-in/four_in_a_row")
    button(aces, "Sign up").click()
    aces.get_by_label("Name", exact=True).fill("aces")
    aces.get_by_label("Invite code").fill(codes[0])
    button(aces, "Start").click()
    upload(aces, "mine.py", BOT.encode())
    expect(aces.locator(".row .tag")).to_have_text(["In use"])
    upload(aces, "bot.zip", zip_of({"../bot.py": ""}))
    expect(aces.get_by_role("alert")).to_contain_text("points outside")
    upload(aces, "bot.zip", zip_of({"bot/bot.py": BOT.replace("[0]", "[99]")}))
    expect(aces.locator(".row .tag")).to_have_text(["Failed", "In use"])
    with aces.expect_download() as saved:
        aces.get_by_role("link", name="Save the login").click()
    assert server.call("GetSubmissions", **json.loads(saved.value.path().read_bytes()))["Result"] == "SUCCESS"
    aces.get_by_role("link", name="Version 2").click()
    expect(aces.locator(".printed").first).to_contain_text("IndexError")

    password = server.call("RegisterBot", BotId="kings", InviteCode=codes[1])["BotPassword"]
    visit(kings, "hand-in/four_in_a_row")
    kings.get_by_label("BotId").fill("kings")
    kings.get_by_label("BotPassword").fill(password)
    button(kings, "Log in").click()
    upload(kings, "bot.zip", zip_of({"bot.py": BOT}))
    expect(kings.locator(".row .tag")).to_have_text(["In use"])
    assert kings.evaluate("document.documentElement.scrollWidth <= innerWidth")

    admin("tournament", "create", "night", "--hand-ins", "--every", "1d", "--data", server.data)
    eventually(lambda: server.http.get("/arena/tournaments/night").json()["Final"])
    visit(aces, "tournaments/night-2")
    expect(aces.get_by_role("link", name="Hand in a bot")).to_be_visible()
    aces.get_by_role("link", name="the ladder's history").click()
    expect(aces.locator(".history tbody tr")).to_have_text(["<i>Aces11 pt · v1", "Kings11 pt · v1"])
    visit(aces, "tournaments/night/0")
    aces.locator("a.result").first.click()
    aces.get_by_role("link", name="Your bot's output").click()
    expect(aces.locator(".printed")).to_contain_text("<b>é</b>")

    upload(kings, "bot.py", BOT.replace("[0]", '[0 if "housebot" in view.opponent_id else 99]').encode())
    expect(kings.locator(".row", has_text="Version 2").locator(".tag")).to_have_text("In use")
    admin("tournament", "create", "cup", "--hand-ins", "--data", server.data)
    eventually(lambda: server.http.get("/arena/tournaments/cup").json()["Final"])
    visit(aces, "show/cup")
    press(aces, "PageDown", "G")
    assert plain(aces.locator(".caption").text_content()) == (
        "Kings crashed, moved illegally or passed a limit, and so resigned. <i>Aces won by resignation."
    )
