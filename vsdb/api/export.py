from vsdb.api.base import Api


class ExportApi(Api):
    pass
