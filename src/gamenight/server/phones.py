"""Letting phones join, which is remembered from one start to the next."""

import asyncio

from gamenight.server import network as networks
from gamenight.server.changes import ChangeId
from gamenight.server.house import House
from gamenight.server.network import Network
from gamenight.server.store import Store

_SWITCH, _ADDRESS = "phones may join", "address for phones"


def recall(store: Store, network: Network) -> None:
    network.lets_phones_join = store.setting(_SWITCH) == "yes"
    network.preferred = store.setting(_ADDRESS) or ""


async def switch(
    house: House, network: Network, is_on: bool, address: str, change: ChangeId
) -> None:
    await house.archive.require_new(change)
    choices = await asyncio.to_thread(networks.home_addresses)
    if is_on:
        network.require_a_choice(address, choices)

    def remember(store: Store) -> None:
        if network.has_a_switch:
            store.remember(_SWITCH, "yes" if is_on else "no")
        if address:
            store.remember(_ADDRESS, address)

    await house.archive.commit(change, remember)
    network.lets_phones_join, network.preferred = is_on, address or network.preferred
    await _settle(house, network, choices)


async def follow_the_network(house: House, network: Network) -> None:
    """The Wi-Fi can come up after the server, or give this computer another address."""
    if network.wants_an_address:
        await _settle(house, network, await asyncio.to_thread(networks.home_addresses))


async def _settle(house: House, network: Network, choices: list[str]) -> None:
    before = network.shared
    await network.settle(choices)
    if network.shared != before:
        for table in house.in_memory.values():
            table.tell()
