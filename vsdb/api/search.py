from vsdb.api.base import Api


class SearchApi(Api):
    pass
