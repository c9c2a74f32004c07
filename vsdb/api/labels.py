from vsdb.api.base import Api


class LabelsApi(Api):
    pass
