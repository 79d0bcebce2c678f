from django.apps import AppConfig


class PhonesConfig(AppConfig):
    name = "campaigns.phones"

    def ready(self) -> None:
        # Models cannot be imported until now.
        from referee import signals
        from referee.forms.registry import FORMS

        from . import listener, taking_in

        FORMS["take_in"] = taking_in.TakeInForm
        signals.serving.connect(listener.start_with_the_app)
