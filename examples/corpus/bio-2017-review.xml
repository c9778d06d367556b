<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="review-article" dtd-version="1.3">
  <front>
    <journal-meta>
      <journal-title-group><journal-title>Journal of Fictional Examples</journal-title></journal-title-group>
    </journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/certnano.bio.2017</article-id>
      <title-group>
        <article-title>The biology of quillon tumours: a short review</article-title>
      </title-group>
      <contrib-group><contrib contrib-type="author"><collab>Example Laboratory C</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2017</year></pub-date>
      <permissions>
        <license xlink:href="https://creativecommons.org/licenses/by/4.0/"><license-p>CC BY 4.0</license-p></license>
      </permissions>
      <abstract>
        <p>Quillon tumours are rare and have no approved drug. We review what is known about their growth and relapse, and list the open questions.</p>
      </abstract>
    </article-meta>
  </front>
  <body>
    <sec sec-type="intro">
      <title>Introduction</title>
      <p>The small number of patients is the main obstacle to research on this disease. For example, the largest published cohort has fewer than 200 members.</p>
    </sec>
    <sec>
      <title>Growth and relapse</title>
      <p>It is well established that miR-9901 inhibits the expression of the tumour suppressor ZELK4 [<xref ref-type="bibr" rid="r1">1</xref>]. High TORVA2 levels predict early relapse of quillon tumours [<xref ref-type="bibr" rid="r1">1</xref>]. TORVA2 might promote the migration of tumour cells into lymph nodes [<xref ref-type="bibr" rid="r1">1</xref>]. Overexpression of miR-9901 may possibly increase the proliferation rate of starved quillon cells [<xref ref-type="bibr" rid="r2">2</xref>].</p>
    </sec>
    <sec sec-type="conclusions">
      <title>Conclusions</title>
      <p>An animal model would allow these mechanisms to be tested. This review is limited to studies published in English, which may have introduced a selection bias.</p>
    </sec>
  </body>
  <back>
    <ack>
      <title>Note</title>
      <p>This paper is fictional, as are its genes, diseases and sources.</p>
    </ack>
    <ref-list>
      <title>References</title>
      <ref id="r1">
        <element-citation publication-type="journal">
          <person-group person-group-type="author"><collab>Example Laboratory B</collab></person-group>
          <article-title>The marker TORVA2 predicts relapse of quillon tumours</article-title>
          <source>Journal of Fictional Examples</source>
          <year>2014</year>
          <pub-id pub-id-type="doi">10.5555/certnano.bio.2014</pub-id>
        </element-citation>
      </ref>
      <ref id="r2">
        <element-citation publication-type="journal">
          <person-group person-group-type="author"><collab>Example Laboratory A</collab></person-group>
          <article-title>A screen for microRNAs that keep quillon cells dividing</article-title>
          <source>Journal of Fictional Examples</source>
          <year>2012</year>
        </element-citation>
      </ref>
    </ref-list>
  </back>
</article>
