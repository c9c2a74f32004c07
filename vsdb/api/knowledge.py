from vsdb.api.base import Api


class KnowledgeApi(Api):
    pass
