from vsdb.api.base import Api


class NeuralApi(Api):
    pass
