"""The "Let phones join" switch, which is remembered from one start to the next."""

import asyncio

from gamenight.server import network as networks
from gamenight.server.change_ids import ChangeId
from gamenight.server.network import ServerNetwork
from gamenight.server.services import Services
from gamenight.server.storage.database import Database

# The names of the two settings in the database.
_SWITCH, _ADDRESS = "phones may join", "address for phones"


async def load_the_switch(services: Services, network: ServerNetwork) -> None:
    """Set the switch as it was when the server last ran."""
    switch, address = await services.database.run(
        lambda database: (database.setting(_SWITCH), database.setting(_ADDRESS))
    )
    network.lets_phones_join, network.preferred = switch == "yes", address or ""


async def set_the_switch(
    services: Services, network: ServerNetwork, is_on: bool, address: str, change: ChangeId
) -> None:
    """Save the choice, and then start or stop listening. An empty address keeps the old one."""
    await services.database.require_new(change)
    choices = await asyncio.to_thread(networks.home_addresses)
    if is_on:
        networks.require_a_home_address(address, choices)

    def save(database: Database) -> None:
        if network.has_a_switch:
            database.save_setting(_SWITCH, "yes" if is_on else "no")
        if address:
            database.save_setting(_ADDRESS, address)

    await services.database.commit(change, save)
    network.lets_phones_join, network.preferred = is_on, address or network.preferred
    await _choose_an_address(services, network, choices)


async def follow_the_network(services: Services, network: ServerNetwork) -> None:
    """Choose an address again, since the Wi-Fi can come up late or hand out another."""
    if network.wants_an_address:
        choices = await asyncio.to_thread(networks.home_addresses)
        await _choose_an_address(services, network, choices)


async def _choose_an_address(
    services: Services, network: ServerNetwork, choices: list[str]
) -> None:
    before = network.shared
    await network.choose_an_address(choices)
    if network.shared != before:  # each table's page shows an invitation
        for table in services.tables.in_memory.values():
            table.notify()
