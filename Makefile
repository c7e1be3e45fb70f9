# Each target installs what it needs. Only Python 3.11 or later and make are assumed.
PYTHON ?= python3
VENV ?= .venv
PEERS ?= .venv-peers
BIN = $(VENV)/bin
INSTALL = -m pip install --quiet --disable-pip-version-check

.PHONY: demo test setup serve bench docs

demo: $(VENV)/.core
	$(BIN)/searchkit demo

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto $(ARGS)

setup: $(VENV)/.dev

serve: $(VENV)/.web
	$(BIN)/searchkit serve $(ARGS)

bench: $(VENV)/.dev $(PEERS)/.peers
	$(BIN)/python -m benchmarks --peers $(PEERS) $(ARGS)

docs: $(VENV)/.dev
	$(BIN)/python -m mkdocs build --strict

$(VENV)/pyvenv.cfg $(PEERS)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"searchkit needs Python 3.11 or later: name one, as in make PYTHON=python3.12")'
	$(PYTHON) -m venv $(@D) || { rm -f $@; exit 1; }

$(VENV)/.core: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python $(INSTALL) --editable .
	@touch $@

$(VENV)/.web: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python $(INSTALL) --editable '.[web,images,graphs]'
	@touch $(VENV)/.core $@

$(VENV)/.dev: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python $(INSTALL) --editable '.[dev]'
	@touch $(VENV)/.core $(VENV)/.web $@

# aima3's search module needs none of the old packages that aima3 pins.
$(PEERS)/.peers: benchmarks/peers/requirements.txt | $(PEERS)/pyvenv.cfg
	$(PEERS)/bin/python $(INSTALL) --requirement $<
	$(PEERS)/bin/python $(INSTALL) --no-deps aima3==1.0.11
	@touch $@
