{# A digest of the normalising SQL and the lookup seeds, so no change to either goes unrecorded. #}
{% macro normalization_version() %}
    {% set sql = contact_dedupe.normalize_people('input') ~ contact_dedupe.normalize_emails('input')
        ~ contact_dedupe.normalize_phones('input') ~ contact_dedupe.normalize_addresses('input') %}
    {# Neither layout nor the names of schemas are part of it. #}
    {% set parts = [modules.re.sub('("[^"]+"\\.)+"[^"]+"|\\s+|(?<=from )\\S*dedupe_\\w+', '', sql)] %}
    {% for node in (graph.nodes.values() if execute else []) | sort(attribute='name')
        if node.package_name == 'contact_dedupe' and node.resource_type == 'seed'
        and node.name != 'dedupe_prior_weights' and not node.name.startswith('dedupe_demo_') %}
        {% do parts.append(node.checksum.checksum) %}
    {% endfor %}
    {{ return(local_md5(parts | join)[:12]) }}
{% endmacro %}
