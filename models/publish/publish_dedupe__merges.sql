{{ config(pre_hook="{{ contact_dedupe.store_build() if not contact_dedupe.is_trial() }}") }}
{% do contact_dedupe.require_materialization('table', 'publish merges before they are tested') %}

-- This waits for every mart and its tests, so that only a build that succeeded has a queue.
-- Its pre-hook appends what the build learnt to the stored state: see macros/state/store_build.sql.
{% for parent in [
    'contact_clusters', 'contact_details', 'duplicate_rates', 'golden_contacts',
    'golden_columns', 'contact_households', 'mailing_list',
    'high_confidence_matches', 'match_scores', 'medium_confidence_matches', 'review_queue',
    'skipped_blocks', 'build_warnings', 'run_changes',
    'data_quality', 'duplicate_breakdowns', 'junk_contacts', 'match_accuracy', 'review_precision',
    'scorer_comparison', 'remaining_duplicates', 'dedupe_audit_pairs', 'audit_withdrawals',
] + (['audit_slices'] if contact_dedupe.is_auditing() else []) %}
-- depends_on: {{ ref('contact_dedupe', parent) }}
{% endfor %}

select * from {{ ref('contact_dedupe', 'int_dedupe__9e_merge_draft') }}
