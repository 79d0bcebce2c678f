from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Models cannot be imported until now.
        from referee.quick_entry import kinds

        from . import bestiary
        from .roster import joining

        kinds.register(bestiary.kinds_of_foe)
        kinds.suppliers.add(joining.supply)
