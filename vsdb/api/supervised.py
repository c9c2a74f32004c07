from vsdb.api.base import Api


class SupervisedApi(Api):
    pass
