"""Animations run at each stage of a round, are cheap to render, and respect `prefers-reduced-motion`."""

from playwright.async_api import expect

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.browser.actions import expect_heading, expect_round

# Records in `window.recorded` the CSS animations that start with a non-zero duration, the line's path values,
# and the classes of the elements that change while the line is animating.
RECORD_ANIMATIONS_SCRIPT = """() => {
    window.recorded = { animations: {}, redrawnClasses: new Set(), paths: new Set() };
    addEventListener("animationstart", ({ target, animationName }) => {
        const effect = target.getAnimations({ subtree: true })
            .find((animation) => animation.animationName === animationName)?.effect;
        if (effect?.getTiming().duration) recorded.animations[animationName] = true;
    });
    new MutationObserver((changes) => changes.forEach(({ target, attributeName }) => {
        if (target.matches(".thread")) recorded.paths.add(target.getAttribute("d"));
        if (target.closest(".animating") && recorded.paths.size > 2 && attributeName !== "class") {
            recorded.redrawnClasses.add(target.classList[0]);
        }
    })).observe(document.querySelector(".player-layout"), { subtree: true, attributes: true });
}"""

LIST_ANIMATED_PROPERTIES_SCRIPT = """() => [...document.styleSheets[0].cssRules]
    .filter((rule) => rule instanceof CSSKeyframesRule)
    .flatMap((rule) => [...rule.cssRules].flatMap(({ style }) => [...style]))"""


async def play_round_with_divergence(driver, player_page, check_animation):
    """Play a round in which the teammate of `player_page` is right and the rival is wrong.

    After the draw and after the reveal, await `check_animation` with the name of that stage's animation.
    """
    rival, teammate = await driver.add_player(), await driver.add_player()
    await player_page.evaluate(RECORD_ANIMATIONS_SCRIPT)
    await driver.start_training()
    await expect_round(player_page, 1)
    await check_animation("draw-card")
    await driver.submit_answer(teammate)
    await driver.submit_answer(rival, a="9")
    await driver.wait_for_stage(v.Revealed)
    await expect_heading(player_page, "diverge")
    await check_animation("flip-in")
    await driver.send_round_command(c.Rule)
    await expect(player_page.locator(".previous-line")).to_have_count(1)


async def test_round_animates_card_and_answers_and_redraws_only_line(driver, player_page):
    await player_page.emulate_media(reduced_motion="no-preference")
    await play_round_with_divergence(
        driver,
        player_page,
        lambda name: player_page.wait_for_function("(name) => recorded.animations[name]", arg=name),
    )
    await player_page.wait_for_function(
        "() => recorded.paths.size > 3 && !document.querySelector('.animating')"
    )
    redrawn_classes = set(await player_page.evaluate("[...recorded.redrawnClasses]"))
    assert {"thread"} <= redrawn_classes <= {"thread", "thread-shadow", "thread-twist", "zone", "pinhead"}
    # Only `opacity` and `transform` can be animated without layout or repaint.
    animated_properties = set(await player_page.evaluate(LIST_ANIMATED_PROPERTIES_SCRIPT))
    assert animated_properties - {"animation-timing-function"} == {"opacity", "transform"}


async def test_reduced_motion_disables_animations(driver, player_page):
    async def assert_no_animation(_):
        await player_page.evaluate(
            "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))"
        )
        assert await player_page.evaluate("recorded.animations") == {}
        assert await player_page.evaluate("recorded.paths.size") <= 2

    await play_round_with_divergence(driver, player_page, assert_no_animation)
    await assert_no_animation(None)
