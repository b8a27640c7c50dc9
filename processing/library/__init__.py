"""The actions on a researcher's videos: adding, describing, screening, importing, signing off and deleting."""
