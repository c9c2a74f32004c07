from vsdb.api.base import Api


class SensesApi(Api):
    pass
