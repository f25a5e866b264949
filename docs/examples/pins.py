"""Print the thread's pins for every workshop whose feed is on: python pins.py HOST PORT"""

import asyncio
import json
import sys

import aiomqtt


async def main(host, port):
    async with aiomqtt.Client(host, int(port)) as client:
        await client.subscribe("perceptron/feed/+/run/+/line")
        async for message in client.messages:
            if message.payload:  # An empty payload means that the run was removed.
                line = json.loads(message.payload)
                print(*(f"({pin['x']}, {pin['y']})" for pin in line["pins"]), flush=True)


with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
    runner.run(main(*sys.argv[1:]))
