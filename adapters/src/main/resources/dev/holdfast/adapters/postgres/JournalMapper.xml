<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="dev.holdfast.adapters.postgres.JournalMapper">

  <!-- The revision that each row of "asked" names. -->
  <sql id="revisions">
    SELECT <include refid="shared.decision"/>,
           <include refid="shared.revision"><property name="v" value="j"/></include>,
           <include refid="shared.decisionSize"/> + octet_length(j.fields::text) AS size
    FROM asked CROSS JOIN LATERAL (
      <include refid="shared.revisionRow"><property name="of" value="asked"/></include>
    ) j
  </sql>

  <select id="revisions" resultMap="shared.none,shared.row">
    <include refid="shared.byKey"/>
    WITH asked (name, version) AS (
      SELECT * FROM unnest(#{names,jdbcType=ARRAY}::text[], #{versions,jdbcType=ARRAY}::bigint[])
    )
    <include refid="revisions"/>
  </select>

  <!-- Versions have no gaps, so counting down finds them without reading the refusals between. -->
  <select id="listRevisions" resultMap="shared.none,shared.row">
    <include refid="shared.byKey"/>
    WITH asked (name, version) AS (
      SELECT name, generate_series(version, version - #{size,jdbcType=INTEGER}, -1)
      FROM (SELECT name, version FROM journal
            WHERE name = #{name,jdbcType=VARCHAR} AND #{before,jdbcType=BIGINT} > version
            ORDER BY version DESC LIMIT 1) newest
    ), listed AS (
      <include refid="revisions"/>
    )
    <include refid="shared.page">
      <property name="order" value="version DESC"/>
      <property name="unfinished" value="false"/>
      <property name="bytes" value="3500000"/>
    </include>
  </select>

  <select id="authors" resultMap="shared.none,shared.row">
    <include refid="shared.byKey"/>
    SELECT asked.*, last.*
    FROM unnest(#{names,jdbcType=ARRAY}::text[], #{versions,jdbcType=ARRAY}::bigint[],
                #{paths,jdbcType=ARRAY}::text[]) AS asked (name, version, path)
    CROSS JOIN LATERAL (
      SELECT operator, decide_time FROM journal j
      WHERE j.name = asked.name AND asked.version >= j.version
        AND j.changed_paths @> to_jsonb(asked.path)
      ORDER BY j.version DESC LIMIT 1
    ) last
  </select>

  <!-- Indexes on operator, verdict and path would slow every save, so those filters read through
       the journal, at most ${reach} rows for a page. If that is not enough, the last row read comes
       back too, unmatched, to say where the search goes on. -->
  <sql id="decisions">
    <include refid="shared.search"/>
    WITH searched AS (
      SELECT * FROM journal
      WHERE true
        <if test="name != null">AND name = #{name,jdbcType=VARCHAR}</if>
        <if test="prefix != null">AND name ^@ #{prefix,jdbcType=VARCHAR}</if>
        <if test="requestId != null">AND request_id = #{requestId,jdbcType=VARCHAR}</if>
        <if test="start != null">AND decide_time >= #{start,jdbcType=TIMESTAMP_WITH_TIMEZONE}</if>
        <if test="end != null">AND #{end,jdbcType=TIMESTAMP_WITH_TIMEZONE} > decide_time</if>
        <if test="after != null">
          AND (${key}, group_id, seq) &lt; (#{after,jdbcType=VARCHAR}::${type},
                                            #{group,jdbcType=BIGINT}, #{seq,jdbcType=INTEGER})
        </if>
      ORDER BY ${key} DESC, group_id DESC, seq DESC
      LIMIT #{reach,jdbcType=INTEGER}
    ), judged AS (
      SELECT *, row_number() OVER (ORDER BY ${key} DESC, group_id DESC, seq DESC
                                   ROWS UNBOUNDED PRECEDING) = #{reach,jdbcType=INTEGER} AS out_of_reach,
             true
             <if test="operator != null">AND operator = #{operator,jdbcType=VARCHAR}</if>
             <if test="verdict != null">AND verdict = #{verdict,jdbcType=VARCHAR}</if>
             <if test="path != null">AND changed_paths @> to_jsonb(#{path,jdbcType=VARCHAR}::text)</if>
             AS matches
      FROM searched
    ), listed AS (
      SELECT <include refid="shared.decision"/>, matches, out_of_reach,
             <include refid="shared.decisionSize"/> AS size
      FROM judged j WHERE matches OR out_of_reach
      ORDER BY ${key} DESC, group_id DESC, seq DESC LIMIT #{size,jdbcType=INTEGER} + 1
    )
    <include refid="shared.page">
      <property name="order" value="${key} DESC, group_id DESC, seq DESC"/>
      <property name="unfinished" value="out_of_reach"/>
      <property name="bytes" value="3500000"/>
    </include>
  </sql>

  <select id="decisionsByVersion" resultMap="shared.none,shared.row">
    <include refid="decisions">
      <property name="key" value="version"/>
      <property name="type" value="bigint"/>
    </include>
  </select>

  <select id="decisionsByTime" resultMap="shared.none,shared.row">
    <include refid="decisions">
      <property name="key" value="decide_time"/>
      <property name="type" value="timestamptz"/>
    </include>
  </select>
</mapper>
