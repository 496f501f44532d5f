<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="survey">

  <!-- The names of a pattern are those in the range of its top-level collection that match it. -->
  <select id="names" resultMap="shared.none,shared.row">
    <include refid="shared.search"/>
    WITH listed AS (
      SELECT name, octet_length(name) AS size FROM records
      WHERE name > #{after,jdbcType=VARCHAR} AND #{top,jdbcType=VARCHAR} || '0' > name
        AND name ~ #{regex,jdbcType=VARCHAR}
      ORDER BY name LIMIT #{size,jdbcType=INTEGER} + 1
    )
    <include refid="shared.page"><property name="order" value="name"/></include>
  </select>
</mapper>
