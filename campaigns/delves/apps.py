from django.apps import AppConfig


class DelvesConfig(AppConfig):
    name = "campaigns.delves"
