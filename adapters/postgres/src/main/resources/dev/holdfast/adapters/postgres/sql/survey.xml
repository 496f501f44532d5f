<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="survey">

  <!-- These read a whole collection. They spill to disk what does not fit in PostgreSQL's memory. -->
  <sql id="patiently">
    <include refid="shared.search"/>
    SELECT true WHERE set_config('statement_timeout', #{patience,jdbcType=VARCHAR}, true) IS NULL;
  </sql>

  <!-- The names of a pattern are those in the range of its top-level collection that match it.
       An id's length is tested apart, because a count makes the whole expression slow. -->
  <sql id="fits">
    name > #{${names}.top,jdbcType=VARCHAR} || '/' AND #{${names}.top,jdbcType=VARCHAR} || '0' > name
    AND name ~ #{${names}.regex,jdbcType=VARCHAR} AND (128 >= octet_length(name) OR name !~ '[^/]{129}')
  </sql>

  <!-- A row that was changed by hand may hold an escape at which PostgreSQL's JSON operators fail. -->
  <sql id="value">
    CASE WHEN #{${path},jdbcType=VARCHAR} = #{parent,jdbcType=VARCHAR}
           THEN regexp_replace(name, '/[^/]+/[^/]+$', '')
         WHEN replace(fields::text, '\\', '') !~* '\\u(0000|d[89a-f])'
           THEN fields ->> #{${path},jdbcType=VARCHAR}::text
    END COLLATE "C"
  </sql>

  <select id="names" resultMap="shared.none,shared.none,shared.row">
    <include refid="patiently"/>
    WITH listed AS (
      SELECT name, octet_length(name) AS size FROM records
      WHERE name > #{after,jdbcType=VARCHAR} AND <include refid="fits"><property name="names" value="names"/></include>
      ORDER BY name LIMIT #{size,jdbcType=INTEGER} + 1
    )
    <include refid="shared.page"><property name="order" value="name"/></include>
  </select>

  <select id="duplicate" resultMap="shared.none,shared.none,shared.row">
    <include refid="patiently"/>
    SELECT min(name) AS one, max(name) AS other FROM (
      SELECT name, ARRAY[<foreach collection="paths" item="path" separator=",">
                           <include refid="value"><property name="path" value="path"/></include>
                         </foreach>] AS key
      FROM records WHERE NOT deleted AND <include refid="fits"><property name="names" value="names"/></include>
      OFFSET 0
    ) keyed
    WHERE array_position(key, NULL) IS NULL
    GROUP BY key HAVING count(*) > 1 ORDER BY one LIMIT 1
  </select>

  <select id="dangling" resultMap="shared.none,shared.none,shared.row">
    <include refid="patiently"/>
    SELECT name FROM (
      SELECT name, <include refid="value"><property name="path" value="path"/></include> AS target
      FROM records WHERE NOT deleted AND <include refid="fits"><property name="names" value="names"/></include>
      ORDER BY name OFFSET 0
    ) referring
    WHERE target IS NOT NULL
      AND (target !~ #{targets.regex,jdbcType=VARCHAR}
           OR NOT EXISTS (SELECT FROM records WHERE name = target AND NOT deleted OFFSET 0))
    ORDER BY name LIMIT 1
  </select>

  <!-- Each record, and after it those that name it as the owner of a total. Only names are sorted. -->
  <select id="scan" resultMap="shared.none,shared.none">
    <include refid="patiently"/>
    DECLARE walk NO SCROLL CURSOR FOR
    SELECT owner, total, found.* FROM (
      SELECT name AS owner, -1 AS total, name FROM records
      WHERE NOT deleted AND <include refid="fits"><property name="names" value="names"/></include>
      <foreach collection="totals" item="total" index="place">
        UNION ALL
        SELECT <include refid="value"><property name="path" value="total.by"/></include>,
               #{place,jdbcType=INTEGER}, name
        FROM records WHERE NOT deleted AND <include refid="fits"><property name="names" value="total.of"/></include>
      </foreach>
      ORDER BY owner, total, name
    ) sorted
    CROSS JOIN LATERAL (
      SELECT <include refid="shared.record"/>, fields FROM records WHERE name = sorted.name OFFSET 0
    ) found
    ORDER BY owner, total, sorted.name
  </select>
</mapper>
