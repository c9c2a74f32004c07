from vsdb.api.base import Api


class CorporaApi(Api):
    pass
