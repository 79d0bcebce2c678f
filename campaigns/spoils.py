"""What the end of a fight has carried to the roster, so that none of it is carried twice."""

from msgspec import Struct

from referee.rules.model.state import Figure


def source_of(fight: int) -> str:
    """What a fight is called among the sources of consequences."""
    return f"fight:{fight}"


class Share(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A figure as it stood when its fight was last settled, and what it was given."""

    character: str
    hp: int
    ammunition: int | None = None
    spells: tuple[str, ...] = ()
    dead: bool = False
    died: bool = False  # of this fight, by the referee's word afterward
    experience: int = 0
    gold: int = 0
    stated: tuple[str, ...] = ()  # those of the last two that were no even share
    figure: int = 0  # its key, which an undo frees for another
    arrival: int = 0  # so this says which of those with that key it was
    playing: int = 0  # how often the fight had been begun
    # Where its changes are counted from, unless the figure knows that itself.
    joined_hp: int = 0
    joined_ammunition: dict[str, int] = {}  # by weapon


class Spoils(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    version: int | None = None  # the fight's, when it was last settled
    gold: int = 0
    loot: str = ""
    experience: int = 0  # for the foes, as the referee gave it
    suggested: int = 0  # and as the app did
    shares: dict[int, Share] = {}  # by figure; read from the consequences, and not stored here

    def character_of(self, figure: Figure) -> str | None:
        """The key of the one that it was copied from, or became when the fight was settled."""
        share = self.shares.get(figure.key)
        return figure.character or (share.character if share else None)

    @property
    def sentence(self) -> str:
        loot = ", ".join(filter(None, [f"{self.gold:,} gp" if self.gold else "", self.loot]))
        earned = sum(share.experience for share in self.shares.values())
        return f"Loot: {loot}. " * bool(loot) + f"Experience: {earned:,}." * bool(earned)
