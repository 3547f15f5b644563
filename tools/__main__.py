"""Store what is newly promised, then write the catalog, the gallery and the README's picture."""

from tools import interface, pages, pictures, samples

if __name__ == "__main__":
    samples.add_missing()
    interface.add_missing()
    pages.write()
    pictures.write()
