# Python, for training models, running other parsers and opening notebooks. Parsing needs none of it.
#   micromamba create -p ./.env -f environment.yml
name: dph
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - onnx=1.21
  - spacy=3.8
  - spacy-model-en_core_web_sm=3.8.0
  - spacy-model-en_core_web_lg=3.8.0
  - spacy-model-en_core_web_trf=3.8.0
  - stanza=1.11
  - jupyterlab=4
  - nltk
  - nltk_data
  - transformers
  - pip
  - pip:
      - udtools==0.2.7
      - gensim
      - ruff
      - mypy
      # spaCy fails with conda-forge's builds of these two (2.5.3 and 0.3.0).
      - srsly==2.5.6
      - spacy-curated-transformers==0.3.1
