"""The nurse's journey in Firefox. Selenium drives it, since Playwright needs a patched build of its own."""

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests import needs

BLIND = dict.fromkeys(["visual_tone", "background", "behaviour", "plausibility"], 4) | {"agitation_seen": "no"}


class Nurse:
    def __init__(self, firefox):
        self.firefox = firefox
        self.wait = WebDriverWait(firefox, 15, poll_frequency=0.05, ignored_exceptions=[WebDriverException])

    def tap(self, xpath):
        self.wait.until(lambda firefox: firefox.find_element(By.XPATH, xpath).click() or True, xpath)

    def press(self, name):
        self.tap(f"//button[normalize-space() = '{name}']")

    def choose(self, **answers):
        for question, value in answers.items():
            self.tap(f"//fieldset[not(@disabled)]//input[@name = '{question}'][@value = '{value}']")

    def sees(self, words):
        self.wait.until(lambda firefox: words in firefox.find_element(By.TAG_NAME, "body").text, words)

    def watches(self, title):
        self.sees(title)
        is_playing = "return document.querySelector('video:not([hidden])').currentTime > 0.2"
        self.wait.until(lambda firefox: firefox.execute_script(is_playing), "the video to play")


@pytest.fixture
def nurse(monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    options = webdriver.FirefoxOptions()
    options.binary_location = needs.program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(needs.program("geckodriver"))) as firefox:
        firefox.set_window_size(1366, 1400)
        yield Nurse(firefox)


def test_a_nurse_goes_from_her_link_to_signing_out(ward, nurse):
    nurse.firefox.get(ward.anna)
    nurse.press("Start")
    nurse.press("I agree to take part")
    nurse.choose(age="option_1", gender="withheld", experience="option_2", exposure="option_1")
    nurse.press("Continue")
    nurse.watches("Practice")
    nurse.press("Start rating")
    for number, button in enumerate(("Next clip", "Continue"), 1):
        nurse.watches(f"{number - 1} of 2 rated")
        nurse.choose(**BLIND, collision_seen="yes")
        nurse.tap("//button[@data-mark = 'collision_onset']")
        nurse.sees("All saved")
        nurse.press(button)
    nurse.press("Lock my answers and go on")
    nurse.watches("Practice")
    nurse.press("Start rating")
    for number, button in enumerate(("Next clip", "Continue"), 1):
        nurse.watches(f"{number - 1} of 2 rated")
        nurse.choose(collision_alarm=5, agitation_alarm=4)
        nurse.press(button)
    nurse.choose(usefulness=4, reliability=3, recommendation=4)
    nurse.press("Continue")
    nurse.sees("Thank you")
    nurse.press("Sign out")
    nurse.sees("You are signed out")
    saved = ward.saved()
    assert (saved["R01", "collision_alarm"], "collision_onset" in {question for _, question in saved}) == (5, True)
