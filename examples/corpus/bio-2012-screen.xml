<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article" dtd-version="1.3">
  <front>
    <journal-meta>
      <journal-title-group><journal-title>Journal of Fictional Examples</journal-title></journal-title-group>
    </journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/certnano.bio.2012</article-id>
      <title-group>
        <article-title>A screen for microRNAs that keep quillon cells dividing</article-title>
      </title-group>
      <contrib-group><contrib contrib-type="author"><collab>Example Laboratory A</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2012</year></pub-date>
      <permissions>
        <license xlink:href="https://creativecommons.org/publicdomain/zero/1.0/"><license-p>CC0 1.0</license-p></license>
      </permissions>
      <abstract>
        <p>Quillon cells stop dividing when they are starved of serum. We screened 412 microRNAs for the ability to override this arrest. Overexpression of miR-9901 doubles the proliferation rate of starved quillon cells. We speculate that miR-9901 might inhibit the expression of the tumour suppressor ZELK4.</p>
      </abstract>
    </article-meta>
  </front>
  <body>
    <sec sec-type="intro">
      <title>Introduction</title>
      <p>Growth arrest protects a tissue from damaged cells, and tumours arise when it fails. Our work is motivated by the lack of any known regulator of this arrest in the quillon epithelium. A major challenge is that primary cultures survive for only two weeks.</p>
    </sec>
    <sec sec-type="methods">
      <title>Methods</title>
      <p>Cells were grown at 37 °C in medium with 0.5% serum for 96 hours. Division was measured with the lantern assay, in which a dye is diluted by half at each mitosis. Each well was seeded with 2,000 cells, and every experiment was repeated three times. An empty vector served as the baseline for all comparisons.</p>
    </sec>
    <sec sec-type="results">
      <title>Results</title>
      <p>Only one of the 412 candidates passed both rounds of the screen. Starved quillon cells that overexpress miR-9901 proliferated at twice the rate of controls (<xref ref-type="fig" rid="f1">Figure 1</xref>). A scrambled sequence had no effect on growth.</p>
      <fig id="f1">
        <label>Figure 1</label>
        <caption><p>Divisions per well after 96 hours without serum.</p></caption>
      </fig>
    </sec>
    <sec sec-type="discussion">
      <title>Discussion</title>
      <p>How the arrest is bypassed remains unknown. One possibility is that miR-9901 might inhibit the expression of ZELK4, perhaps by binding to its untranslated region. A limitation of this study is that we used a single cell line and measured no protein levels.</p>
    </sec>
  </body>
  <back>
    <ack>
      <title>Note</title>
      <p>This paper is fictional, as are its genes, cells and results.</p>
    </ack>
  </back>
</article>
