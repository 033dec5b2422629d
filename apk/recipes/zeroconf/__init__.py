"""python-for-android's own recipe is for zeroconf 0.24, which has no asyncio."""

from pythonforandroid.recipe import PyProjectRecipe


class ZeroconfRecipe(PyProjectRecipe):
    version = "0.154.1"
    url = "https://pypi.python.org/packages/source/z/zeroconf/zeroconf-{version}.tar.gz"
    depends = ["ifaddr"]  # noqa: RUF012

    def get_recipe_env(self, arch, **kwargs):
        return super().get_recipe_env(arch, **kwargs) | {"SKIP_CYTHON": "1"}  # pure Python


recipe = ZeroconfRecipe()
