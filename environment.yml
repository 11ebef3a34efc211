# conda env create -f environment.yml && conda activate keys-and-lights && teachkit lab
name: keys-and-lights
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - galois>=0.4
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - matplotlib-base>=3.8
  - mdit-py-plugins>=0.4
  - nh3>=0.3
  - numpy>=2.0
  - openpyxl>=3.1
  - pillow>=10.0
  - platformdirs>=4.0
  - pip
  - pip:
      - --prefer-binary
      - . # The course itself, with resvg-py and typst from PyPI.
