from vsdb.api.base import Api


class PatternsApi(Api):
    pass
