"""Native construction of sentences, trees and pattern matches from columns."""
