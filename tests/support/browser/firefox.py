"""A Firefox driver that uses Selenium, because Playwright supports only its own build of Firefox."""

import os
import shutil
import sysconfig
from contextlib import contextmanager

import pytest
from selenium.common import WebDriverException
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser.actions import HOST_NAME

_PREFERENCES = {
    # Only `HOST_NAME` resolves, so Firefox cannot contact any other host.
    "network.dns.localDomains": HOST_NAME,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "dom.security.https_first": False,
    "intl.accept_languages": "en",
}


class FirefoxPage:
    """One Firefox window. Each action waits for its element, and retries if a render replaces the element."""

    def __init__(self, driver, url, viewport):
        self.driver = driver
        driver.switch_to.new_window("window")
        self.window_handle = driver.current_window_handle
        # A window has a minimum width, so set the viewport to get a phone's size.
        driver.browsing_context.set_viewport(context=self.window_handle, viewport=viewport)
        driver.get(url)

    def wait_until(self, predicate, timeout_message):
        """Switch to this window, poll `predicate`, and return its first truthy result."""
        self.driver.switch_to.window(self.window_handle)
        return WebDriverWait(self.driver, 20, 0.05, [WebDriverException]).until(
            lambda _: predicate(), timeout_message
        )

    def find_element(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def expect_heading(self, text):
        self.wait_until(lambda: text in self.find_element("h1").text, f"no heading has {text!r}")

    def expect_line(self, line):
        self.wait_until(
            lambda: self.find_element(".graph-view svg").get_attribute("data-line").split() == line, str(line)
        )

    def click_element(self, selector):
        self.wait_until(lambda: self.find_element(selector).click() is None, f"{selector} cannot be clicked")

    def type_text(self, selector, text):
        self.wait_until(lambda: self.find_element(selector), f"there is no {selector}").send_keys(text)

    def click_button(self, name):
        """Click the first enabled button whose accessible name starts with the whole words `name`."""

        def try_click():
            for button in self.driver.find_elements(By.CSS_SELECTOR, "button:enabled"):
                if f"{button.accessible_name} ".replace(",", " ").startswith(f"{name} ".replace(",", " ")):
                    return button.click() is None
            return False

        self.wait_until(try_click, f"no button is called {name!r}")

    def run_script(self, script):
        self.driver.switch_to.window(self.window_handle)
        return self.driver.execute_script(script)


@contextmanager
def open_firefox():
    """Yield a function of (url, device) that opens a `FirefoxPage`. A JavaScript error fails the test."""
    firefox_path = os.environ.get("FIREFOX") or shutil.which("firefox-esr")
    geckodriver_path = shutil.which("geckodriver", path=sysconfig.get_path("scripts")) or shutil.which(
        "geckodriver"
    )
    if firefox_path is None:
        pytest.skip("needs Firefox: install Debian's firefox-esr, or set FIREFOX to a browser's path")
    if geckodriver_path is None:
        pytest.skip("needs geckodriver on the PATH: `make programs` installs it where there is micromamba")
    options = FirefoxOptions()
    options.binary_location, options.enable_bidi = firefox_path, True
    options.add_argument("-headless")
    options.preferences.update(_PREFERENCES)
    script_errors = []
    with pytest.MonkeyPatch.context() as patch:
        # Given both paths, Selenium does not start its manager, which downloads and sends statistics.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with Firefox(options, FirefoxService(geckodriver_path)) as driver:
            driver.script.add_javascript_error_handler(script_errors.append)
            yield lambda url, device: FirefoxPage(driver, url, device["viewport"])
    assert script_errors == []
