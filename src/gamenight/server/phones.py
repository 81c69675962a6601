"""Letting phones join, which is remembered from one start to the next."""

import asyncio

from gamenight.server import network as networks
from gamenight.server.change_ids import ChangeId
from gamenight.server.network import ServerNetwork
from gamenight.server.storage.table_store import Store
from gamenight.server.tables.registry import Tables

_SWITCH, _ADDRESS = "phones may join", "address for phones"


def recall(store: Store, network: ServerNetwork) -> None:
    network.lets_phones_join = store.setting(_SWITCH) == "yes"
    network.preferred = store.setting(_ADDRESS) or ""


async def switch(
    house: Tables, network: ServerNetwork, is_on: bool, address: str, change: ChangeId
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


async def follow_the_network(house: Tables, network: ServerNetwork) -> None:
    """The Wi-Fi can come up after the server, or give this computer another address."""
    if network.wants_an_address:
        await _settle(house, network, await asyncio.to_thread(networks.home_addresses))


async def _settle(house: Tables, network: ServerNetwork, choices: list[str]) -> None:
    before = network.shared
    await network.settle(choices)
    if network.shared != before:
        for table in house.in_memory.values():
            table.tell()
