<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article" dtd-version="1.3">
  <front>
    <journal-meta>
      <journal-title-group><journal-title>Journal of Fictional Examples</journal-title></journal-title-group>
    </journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/certnano.bio.2014</article-id>
      <title-group>
        <article-title>The marker TORVA2 predicts relapse of quillon tumours</article-title>
      </title-group>
      <contrib-group><contrib contrib-type="author"><collab>Example Laboratory B</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2014</year></pub-date>
      <permissions>
        <license xlink:href="https://creativecommons.org/licenses/by/4.0/"><license-p>CC BY 4.0</license-p></license>
      </permissions>
      <abstract>
        <p>A third of quillon tumours return after surgery. We measured 30 surface proteins in biopsies from 184 patients. High TORVA2 levels predict early relapse of quillon tumours. The marker could help to select patients for closer follow-up.</p>
      </abstract>
    </article-meta>
  </front>
  <body>
    <sec sec-type="intro">
      <title>Introduction</title>
      <p>Little is known about what drives these tumours. Overexpression of miR-9901 doubles the proliferation rate of starved quillon cells [<xref ref-type="bibr" rid="r1">1</xref>]. Earlier results suggest that miR-9901 probably inhibits the expression of the tumour suppressor ZELK4 [<xref ref-type="bibr" rid="r1">1</xref>]. Surgery cures most patients with small lesions [<xref ref-type="bibr" rid="r2">2</xref>]. Our aim was to find a marker that a hospital laboratory can measure.</p>
    </sec>
    <sec sec-type="methods">
      <title>Methods</title>
      <p>Division was measured with the lantern assay as described previously [<xref ref-type="bibr" rid="r1">1</xref>]. Slides were scored blind to the outcome, to avoid observer bias. We assumed that patients lost to follow-up did not differ from the others. The data and analysis scripts are publicly available, so that the results can be reproduced.</p>
    </sec>
    <sec sec-type="results">
      <title>Results</title>
      <p>Tumours with high TORVA2 levels relapsed 14 months earlier than the rest. The association was robust to adjustment for age and tumour size. None of the other 29 proteins was associated with the outcome.</p>
    </sec>
    <sec sec-type="discussion">
      <title>Discussion</title>
      <p>It is possible that TORVA2 might promote the migration of tumour cells into lymph nodes. The main limitation of our study is that all patients came from one hospital. The findings may not generalise to other populations.</p>
    </sec>
  </body>
  <back>
    <ack>
      <title>Note</title>
      <p>This paper is fictional, as are its genes, patients and results.</p>
    </ack>
    <ref-list>
      <title>References</title>
      <ref id="r1">
        <element-citation publication-type="journal">
          <person-group person-group-type="author"><collab>Example Laboratory A</collab></person-group>
          <article-title>A screen for microRNAs that keep quillon cells dividing</article-title>
          <source>Journal of Fictional Examples</source>
          <year>2012</year>
          <pub-id pub-id-type="doi">10.5555/certnano.bio.2012</pub-id>
        </element-citation>
      </ref>
      <ref id="r2">
        <element-citation publication-type="journal">
          <person-group person-group-type="author"><collab>Example Surgical Group</collab></person-group>
          <article-title>Ten years of surgery for quillon tumours</article-title>
          <source>Journal of Fictional Examples</source>
          <year>2009</year>
          <pub-id pub-id-type="doi">10.5555/certnano.surgery.2009</pub-id>
        </element-citation>
      </ref>
    </ref-list>
  </back>
</article>
