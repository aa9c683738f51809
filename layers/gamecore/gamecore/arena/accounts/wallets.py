"""Balances. A wallet is an item of its own, since accounts are cached and balances may not be."""

from dataclasses import dataclass

from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Database, Stored
from gamecore.store.base import Put

OPENING_BALANCE = 20_000
MAX_BALANCE = 2**31 - 1


@dataclass(frozen=True)
class Wallet:
    balance: int


def wallet_of(db: Database, bot_id: str) -> Stored[Wallet]:
    return db.get_or(Wallet(OPENING_BALANCE), keys.wallet(bot_id))


def balance_after(wallet: Stored[Wallet], change: int) -> int:
    return min(wallet.value.balance + change, MAX_BALANCE)


def pay(wallet: Stored[Wallet], change: int) -> Put:
    return wallet.put(Wallet(balance_after(wallet, change)))
