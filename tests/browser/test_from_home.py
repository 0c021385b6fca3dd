"""From an empty center to a test letter and a poster, with no variable set and no file edited."""

from playwright.sync_api import expect

from tests.accessibility import is_accessible
from tests.mail import MailServer, free_port
from tests.server import PASSWORD, Server


def test_an_owner_sets_up_the_center_its_mail_and_its_address_in_forms(new_context, tmp_path):
    page = new_context(timezone_id="America/Denver").new_page()
    with Server(tmp_path).skip_migrating().start() as server, MailServer() as mail:
        page.goto(server.printed_link)
        expect(page.get_by_label("Time zone")).to_have_value("America/Denver")
        assert is_accessible(page)
        typed = {"Username": "pat", "Password": PASSWORD, "The password again": PASSWORD, "Name": "Maple Lanes"}
        for label, text in typed.items():
            page.get_by_label(label, exact=True).fill(text)
        page.get_by_role("button", name="Make the account").click()
        page.wait_for_url("**/admin/")

        page.goto(f"{server.url}/admin/centre/mail/")
        page.get_by_label("Who carries your e-mail").select_option("other")
        page.get_by_label("e-mail address").fill("leagues@maple.test")
        page.get_by_label("Server", exact=True).fill("127.0.0.1")
        page.get_by_label("Port", exact=True).fill(str(mail.port))
        page.get_by_role("button", name="Save and send me a test").click()
        expect(page.get_by_text("a test is on its way")).to_be_visible()
        assert mail.letters[0]["From"] == "Maple Lanes <leagues@maple.test>"
        assert is_accessible(page)

        page.get_by_role("link", name="From home").click()
        page.get_by_label("Public address").fill(f"localhost:{free_port()}")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("Nothing answers there")
        assert is_accessible(page)
        page.get_by_role("button", name="It works on my phone").click()
        page.get_by_role("link", name="Poster").click()
        expect(page.get_by_role("img", name="QR code for localhost")).to_be_visible()
        assert is_accessible(page)
