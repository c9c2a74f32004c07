from vsdb.api.base import Api


class SketchesApi(Api):
    pass
