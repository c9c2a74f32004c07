from vsdb.api.base import Api


class LexiconApi(Api):
    pass
