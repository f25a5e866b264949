"""A scenario that produces every event of the hidden labour activities."""

from human_perceptron.bots.strategies.piecework import compute_task_result
from perceptron_protocol import commands as c
from perceptron_protocol import views as v


async def play_labour_activities(driver, first_player, second_player):
    """Play captcha, light trace, piecework and bill. The workshop needs a finished run and no active one."""
    host = driver.host
    await host.send_command(c.Begin("captcha"))
    await first_player.send_command(c.TryHold(2004))
    await second_player.send_command(c.TryRhythm((400, 380, 440, 410, 395, 420, 370)))

    await host.send_command(c.Begin("chronocyclegraph"))
    for player in (first_player, second_player):
        await player.send_command(c.ShowLight(((0, 0, 0, 1), (400, 1000, 35, 0), (1000, 250, 80, 1))))
    light_traces = await host.wait_until(lambda: host.get_section(v.PlatesView).plates)
    await host.send_command(c.TakeDownLight(light_traces[0].plate))

    await host.send_command(c.Begin("piecework"))
    # The first market's offers do not expire during the test. The second market's expire almost immediately.
    await host.send_command(c.OpenMarket(60))
    offer = await first_player.wait_until(
        lambda: (market := first_player.find_section(v.MarketView)) and market.offer
    )
    await first_player.send_command(c.TakeTask(offer.offer))
    task = first_player.get_section(v.PurseView).task
    await first_player.send_command(c.HandIn(task.task, str(compute_task_result(task))))
    await host.send_command(c.CloseMarket())
    await host.send_command(c.OpenMarket(0.1))
    await host.wait_until(lambda: len(host.get_section(v.MarketView).wages) > 1)
    await host.send_command(c.CloseMarket())

    await host.send_command(c.Begin("bill"))
    await host.wait_until(lambda: (bill := host.find_section(v.BillView)) and bill.items)
