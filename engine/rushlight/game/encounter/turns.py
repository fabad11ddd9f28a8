"""What every turn order has in common."""

from rushlight.game.company import losing
from rushlight.game.encounter import foes, intents, wounds
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.time import rounds


class TurnOrder:
    def in_fight(self, crawl: Crawl) -> bool:
        return bool(foes.fighters(crawl))

    def take_stock(self, crawl: Crawl) -> None:
        rounds.take_stock(crawl)
        if crawl.state.company:
            losing.take_stock(crawl)

    def foretell(self, crawl: Crawl) -> None:
        intents.foretell(crawl)

    def close(self, crawl: Crawl) -> None:
        pass

    def stand_ready(self, crawl: Crawl) -> bool:
        return False

    def pass_to(self, crawl: Crawl, who: str) -> None:
        party.pass_spotlight(crawl, who)

    def rout(self, crawl: Crawl, top_tier: int, cause: str) -> None:
        wounds.drive_off(crawl, foes.swayed(crawl, top_tier))
